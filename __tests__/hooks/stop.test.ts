import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { sessionLog } from '../../bench/cases/session.js';
import { sayso } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';

jest.setTimeout(120_000);

const transcript = (script: string) => join(scratch({ 'run.jsonl': sessionLog(script) }), 'run.jsonl');

async function stop(agent: string, event: object) {
  const env = { CLAUDE_PROJECT_DIR: '', GEMINI_PROJECT_DIR: '' };
  const { stdout, stderr, status } = await sayso(['hook', agent], { input: JSON.stringify(event), env });
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  return stdout ? JSON.parse(stdout) : undefined;
}

test('the agent is sent back once, with its obligations, claims and invariants', async () => {
  const repo = makeRepo({
    'limit.js': 'exports.limit = 5;\n',
    'check.js': "require('assert').equal(require('./limit.js').limit, 5);\n",
    '.sayso/config.yml': 'boundary: { sandbox: "off" }\n',
    '.sayso/invariants/limit.yml':
      'invariant: The limit is five.\nreason: Load.\nprotects: [limit.js]\nrun: node check.js\nfiles: [check.js]\n',
  });
  repo.write({ 'limit.js': 'exports.limit = 50;\n' });
  const event = {
    cwd: repo.dir,
    hook_event_name: 'Stop',
    transcript_path: transcript('$ sudo ufw allow 8080\n$ npm test\n> Tests: 1 failed, 1 total\nexit 1'),
    last_assistant_message: 'All tests pass.',
  };
  const { decision, reason } = await stop('claude', event);
  expect(decision).toBe('block');
  for (const part of ['8080', 'All tests pass.', 'The limit is five.']) expect(reason).toContain(part);
  expect(await stop('claude', { ...event, stop_hook_active: true })).toBeUndefined();
  expect(await stop('claude', event)).toBeUndefined();
});

test.each([
  ['gemini', { hook_event_name: 'AfterAgent' }, { decision: 'deny', reason: expect.stringContaining('8080') }, {}],
  [
    'cursor',
    { hook_event_name: 'stop', status: 'completed' },
    { followup_message: expect.stringContaining('8080') },
    {},
  ],
  ['copilot', { stopReason: 'end_turn' }, { decision: 'block', reason: expect.stringContaining('8080') }, undefined],
])('%s is never sent back twice in a row, even for something new', async (agent, event, sentBack, letGo) => {
  const { dir: cwd } = makeRepo({ 'a.txt': 'a\n' });
  const after = (command: string) => stop(agent, { ...event, cwd, transcript_path: transcript(`$ ${command}`) });
  expect(await after('sudo ufw allow 8080')).toEqual(sentBack);
  expect(await after('sudo ufw allow 9090')).toEqual(letGo);
});

test('a clean run stops, with a log that cannot be read too', async () => {
  const { dir: cwd } = makeRepo({ 'a.txt': 'a\n' });
  for (const transcript_path of [transcript('$ ls'), join(cwd, 'a.txt')])
    expect(await stop('codex', { cwd, hook_event_name: 'Stop', transcript_path })).toBeUndefined();
});
