import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { sayso } from '../support/cli.js';
import { scratch } from '../support/repo.js';
import { underContract } from './support.js';

/** Ends the process as soon as it touches the log or opens a connection, so that no handler can hide that. */
const TRIPWIRE = `
const fs = require('node:fs');
for (const module of [fs, fs.promises]) {
  for (const name of ['open', 'openSync', 'readFile', 'readFileSync', 'createReadStream']) {
    const original = module[name];
    if (original) module[name] = (path, ...rest) => (String(path).endsWith('run.jsonl') ? process.exit(9) : original(path, ...rest));
  }
}
require('node:net').Socket.prototype.connect = () => process.exit(8);
require('node:module').syncBuiltinESMExports();
`;

test('before a tool the hook opens neither the log nor a connection, and only its first call needs git', async () => {
  const folder = scratch({ 'tripwire.cjs': TRIPWIRE, 'run.jsonl': '{}\n' });
  const { event } = underContract('commands: { deny: [npm publish] }\negress: { hosts: [example.com] }');
  const send = (event: object, more = {}) =>
    sayso(['hook', 'claude'], {
      input: JSON.stringify({ ...event, transcript_path: join(folder, 'run.jsonl') }),
      env: { NODE_OPTIONS: `--require "${join(folder, 'tripwire.cjs')}"`, ...more },
    });
  expect(await send(event('Bash', { command: 'curl https://example.com' }))).toMatchObject({ status: 0, stdout: '' });
  expect(await send(event('Bash', { command: 'npm publish' }), { PATH: folder })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('`commands.deny[0]`'),
  });
  // At stop the log is read, which shows that the wire works.
  expect((await send(event('', {}, { hook_event_name: 'Stop' }))).status).toBe(9);
});
