import { InputError } from '../errors.js';
import { gatherRecord } from '../record/gather.js';
import { logAsJson, logAsText } from '../render/log.js';
import { defineCommand, print } from './command.js';
import { latestLogFlag } from './flags.js';

const printers = { text: logAsText, json: logAsJson };

export const command = defineCommand({
  usage: 'log LOG...',
  flags: {
    format: { value: 'F', help: 'text (default) or json.' },
    ...latestLogFlag,
  },
  async run({ format = 'text', 'latest-log': latestLog }, logs) {
    const name = format.toLowerCase();
    if (name !== 'text' && name !== 'json') throw new InputError(`"${format}" is not a format.`, 'Use text or json.');
    if (logs.length === 0 && !latestLog)
      throw new InputError('No log was named.', 'Run `sayso log FILE`, or pass --latest-log.');
    for (const part of printers[name](await gatherRecord({ logs, latestLog }))) {
      print(part);
      if (process.stdout.writableNeedDrain) await drained();
    }
    return 0;
  },
});

/** Waits for a slow reader, so that a long log does not pile up in memory. */
function drained(): Promise<void> {
  return new Promise((resolve) => {
    const done = () => (process.stdout.off('drain', done).off('error', done), resolve());
    process.stdout.on('drain', done).on('error', done);
  });
}
