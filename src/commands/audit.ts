import { InputError } from '../errors.js';
import { CONFIG_PATH } from '../policy/files.js';
import { audit } from '../review.js';
import { defineCommand, readText } from './command.js';
import { contractFlag, formatFlag, latestLogFlag, modelFlags, reportPrinter, reviewOptions } from './flags.js';

export const command = defineCommand({
  usage: 'audit LOG...',
  flags: {
    ...latestLogFlag,
    ...contractFlag,
    config: { value: 'FILE', help: "A config, for its severities and the project's own kinds of obligation." },
    ...modelFlags,
    ...formatFlag,
  },
  async run(flags, logs) {
    const show = await reportPrinter(flags);
    if (logs.length === 0 && !flags['latest-log'])
      throw new InputError('No log was given.', 'Name one or more: `sayso audit run.jsonl`. Or pass --latest-log.');
    const policy = flags.config ? [{ path: CONFIG_PATH, text: readText(flags.config, '--config') }] : [];
    return show(await audit({ ...reviewOptions(flags), logs }, policy));
  },
});
