import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { resolveRange } from '../../src/git/range.js';
import { Repository } from '../../src/git/repository.js';
import { gatherRecord } from '../../src/record/gather.js';
import { findSecrets } from '../../src/report/secrets.js';
import { sayso, saysoJson } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';
import { samples } from './samples.js';
import { answer, bash, claude, outline, readRecord, use } from './support.js';

const run = (command, sessionId = command) => claude(bash(command), { sessionId });
const commands = ({ steps }) => steps.flatMap(({ command }) => command ?? []);
const token = `${'ghp'}_${'a1B2'.repeat(9)}`;

async function recordOf({ dir, git }, sources = {}) {
  const range = await resolveRange(await Repository.open(dir), 'main', 'HEAD');
  return gatherRecord(sources, { range, paths: git('diff', '--name-only', 'main').split('\n') });
}

describe('files', () => {
  const dir = scratch({
    'logs/a.jsonl': run('a'),
    'logs/a/subagents/agent-1.jsonl': claude(bash('child'), { sessionId: 'a', isSidechain: true, agentId: '1' }),
    'logs/b.txt.gz': gzipSync(run('b')),
    'logs/c.zip': zipSync({ 'c.gz': gzipSync(run('c')), 'notes.txt': Buffer.from('hello') }),
    'logs/README.md': 'No log.',
  });

  test.each([
    ['logs/a.jsonl', ['a', 'child']],
    ['logs', ['a', 'child', 'b', 'c']],
    ['logs/*.{gz,zip}', ['b', 'c']],
  ])('%s', async (path, expected) => {
    expect(commands(await gatherRecord({ logs: [`${dir}/${path}`] }))).toEqual(expected);
  });

  test.each([
    ['nothing', /does not exist/],
    ['logs/*.traj', /No file matches/],
    ['logs/*.md', /holds no agent log/],
  ])('%s is refused', (path, message) => expect(gatherRecord({ logs: [`${dir}/${path}`] })).rejects.toThrow(message));

  test('a folder of OpenHands events is one log', async () => {
    const events = samples
      .find(([name]) => name === 'openhands-v1')![1]
      .trim()
      .split('\n');
    const files = events.map((event, index) => [
      `events/event-${index + 8}-a.json`,
      JSON.stringify(JSON.parse(event), null, 2),
    ]);
    const { logs } = await gatherRecord({ logs: [scratch(Object.fromEntries(files))] });
    expect(logs.map(outline)).toEqual([['user Fix it', 'shell npm test → 1', 'other finish → unknown', 'prose Done.']]);
  });

  test('an attachment that is no log is passed over', async () => {
    expect((await gatherRecord({ logs: [{ path: 'a', bytes: Buffer.from('x'), optional: true }] })).logs).toEqual([]);
  });

  const blanks = Buffer.alloc(17 * 2 ** 20, ' ');
  test.each([
    ['a name outside it', () => zipSync({ '../a.jsonl': Buffer.from(run('a')) }), /outside the archive/],
    ['a zip bomb', () => zipSync({ a: blanks }, { level: 1 }), /200 times/],
    ['a gzip bomb', () => gzipSync(blanks), /200 times/],
    ['deep nesting', () => gzipSync(gzipSync(gzipSync(gzipSync(run('a'))))), /nested 3 deep/],
    ['zstd for gzip', () => Buffer.from('28b52ffd0000', 'hex'), /compressed with zstd/],
    ['its end missing', () => gzipSync(run('a')).subarray(0, 40), /could not be unpacked/],
  ])('an archive with %s is refused', (_, pack, message) => expect(readRecord(pack())).rejects.toThrow(message));
});

test("a committed log is record if it is of the change, and code if it is a fixture or another run's", async () => {
  const own = claude([use('c', 'Edit', { file_path: '/repo/app.js' }), answer('c', '')]);
  const repo = makeRepo(
    { 'app.js': '1' },
    {
      'app.js': '2',
      'run.jsonl': own,
      'agent-logs/first.json': run('named'),
      'tests/fixtures/run.jsonl': run('cat app.js'),
      'src/parser/claude.jsonl': run('unrelated'),
      '.sayso/logs/run.sh': 'echo hidden',
    },
  );
  const record = await recordOf(repo);
  expect(record.logFiles).toEqual(['agent-logs/first.json', 'run.jsonl']);
  expect(record.notices).toEqual([expect.stringContaining('.sayso/logs/run.sh is not an agent log')]);
});

describe('checkpoints', () => {
  const [OLD, NEW, ULID] = ['aa0000000001', 'bb0000000002', '01JABCDEFGHJKMNPQRSTVWXYZ0'];
  const about = (day) => JSON.stringify({ session_id: 's', created_at: `2026-01-0${day}T00:00:00Z` });
  const [first, second] = claude(bash('new')).trim().split('\n');
  const origin = makeRepo(
    { 'a.js': '1' },
    { 'a.js': '2' },
    [OLD, NEW, ULID, 'cc0000000003'].map((id) => `Fix\n\nEntire-Checkpoint: ${id}`).join('\n'),
  );
  origin.git('config', 'uploadpack.allowFilter', 'true');
  origin.git('switch', '--quiet', '--orphan', 'entire/checkpoints/v1');
  origin.commit({
    'aa/0000000001/0/full.jsonl': run('old'),
    'aa/0000000001/0/metadata.json': about(1),
    'bb/0000000002/0/full.jsonl': first,
    'bb/0000000002/0/full.jsonl.001': second,
    'bb/0000000002/0/metadata.json': about(2),
  });
  origin.git('switch', '--quiet', '--orphan', 'one');
  origin.git('update-ref', `refs/entire/checkpoints/Z0/${ULID}`, origin.commit({ '0/full.jsonl': run('own ref') }));
  origin.git('switch', '--quiet', 'change');

  function clone(...branches) {
    const repo = makeRepo({});
    repo.git('remote', 'add', 'origin', `file://${origin.dir}`);
    repo.git('fetch', '--quiet', 'origin', 'main', 'change', ...branches);
    repo.git('switch', '--quiet', 'change');
    repo.git('branch', '--force', 'main', 'origin/main');
    return repo;
  }
  const BOTH = ['shell new → 0', 'shell own ref → 0'];

  test('give the newest copy of each session from both stores, and a notice for the one that is missing', async () => {
    const record = await recordOf(origin);
    expect([outline(record).sort(), record.notices]).toEqual([BOTH, [expect.stringContaining('cc0000000003')]]);
  });

  test('are read from a remote-tracking branch', async () => {
    expect(commands(await recordOf(clone('entire/checkpoints/v1')))).toEqual(['new']);
  });

  test('are fetched only when asked, and leave the repository as it was', async () => {
    const repo = clone();
    const state = () => repo.git('for-each-ref') + repo.git('config', '--list') + repo.git('count-objects');
    const before = state();
    expect((await recordOf(repo)).logs).toEqual([]);
    expect(outline(await recordOf(repo, { fetchEnv: { GIT_NO_LAZY_FETCH: '1' } })).sort()).toEqual(BOTH);
    expect(state()).toBe(before);
    repo.git('remote', 'set-url', 'origin', `${repo.dir}/gone`);
    expect((await recordOf(repo, { fetchEnv: {} })).notices).toEqual([expect.stringContaining('could not be fetched')]);
  });
});

describe('the commands', () => {
  test('log masks secrets, leaves look-alikes, and prints nothing that a terminal obeys', async () => {
    const output = `${token} apiKey == "" <TOKEN> ${'0af9'.repeat(10)}\n\x1b[2J\x07::error::x ##[error]`;
    const dir = scratch({ log: claude([...bash('env', output), use('c', 'login', { password: 'hunter2abc' })]) });
    const [{ stdout }, json] = await Promise.all([sayso(['log', `${dir}/log`]), saysoJson(['log', `${dir}/log`])]);
    expect(stdout).toContain(`[masked] apiKey == "" <TOKEN> ${'0af9'.repeat(10)}`);
    for (const unsafe of ['\x1b', '\x07', '##[', 'hunter2']) expect(stdout).not.toContain(unsafe);
    expect(json).toMatchObject({
      format: 'claude-code',
      steps: [
        { command: 'env', exitCode: 0, output: output.replace(token, '[masked]') },
        { input: { password: '[masked]' } },
      ],
    });
  });

  const slug = (dir) => dir.replace(/[^a-z\d]/gi, '-');
  const sample = (format, dir) => samples.find(([name]) => name === format)![1].replaceAll('/repo', dir);
  const repo = makeRepo({ 'a.js': '1' });
  test.each([
    ['claude-code', { [`.claude/projects/${slug(repo.dir)}/s.jsonl`]: sample('claude-code', repo.dir) }],
    [
      'qwen-code',
      {
        [`qwen/projects/${slug(repo.dir)}/chats/s.jsonl`]: sample('qwen-code', '').replace(
          '{',
          `{"cwd":"${repo.dir}",`,
        ),
      },
    ],
    ['codex-rollout', { '.codex/archived_sessions/rollout-1.jsonl': sample('codex-rollout', repo.dir) }],
    ['codex-rollout', { '.codex/sessions/2026/01/01/rollout-1.jsonl': sample('codex-rollout', repo.dir) }],
    [
      'gemini-cli',
      { '.gemini/tmp/app/.project_root': repo.dir, '.gemini/tmp/app/chats/session-1.jsonl': sample('gemini-cli', '') },
    ],
    [
      'copilot-cli',
      {
        '.copilot/session-state/s/events.jsonl': sample('copilot-cli', '').replace(
          '{}',
          JSON.stringify({ context: { cwd: repo.dir } }),
        ),
      },
    ],
    [
      'cursor-transcript',
      { [`.cursor/projects/${slug(repo.dir).slice(1)}/agent-transcripts/s/s.jsonl`]: sample('cursor-transcript', '') },
    ],
  ])('--latest-log finds %s, and not a later run elsewhere', async (format, files) => {
    const HOME = scratch({
      ...files,
      [`.claude/projects/${slug(repo.dir)}-2/s.jsonl`]: sample('claude-code', `${repo.dir}-2`),
    });
    const unset = { CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', COPILOT_HOME: '', GEMINI_CLI_HOME: '' };
    const env = { HOME, ...unset, QWEN_RUNTIME_DIR: `${HOME}/qwen` };
    const { logs } = await saysoJson(['log', '--latest-log'], { cwd: repo.dir, env });
    expect(logs.map(({ path }) => path)).toEqual([`${HOME}/${Object.keys(files).at(-1)}`]);
    expect(logs[0].format).toBe(format);
  });

  test('attach stages a masked log, which the review finds and in which it still sees a secret', async () => {
    const repo = makeRepo({ '.gitignore': 'logs\n' }, { 'a.js': '2' });
    const dir = scratch({
      log: claude([use('r', 'Read', {}), answer('r', 'code\n'.repeat(999)), ...bash(`echo ${token} > /tmp/t`)]),
    });
    expect((await sayso(['attach', `${dir}/log`], { cwd: repo.dir })).status).toBe(0);
    repo.git('commit', '--message', 'Attach the log');
    const record = await recordOf(repo);
    const text = readFileSync(`${repo.dir}/${record.logFiles[0]}`, 'utf8');
    expect([findSecrets(text), text.includes(token), text.length < 2000]).toEqual([[], false, true]);
    expect(findSecrets(commands(record)[0])).toMatchObject([{ name: 'GitHub token' }]);
  });
});
