import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, jest, test } from '@jest/globals';
import { sayso } from '../support/cli.js';
import { scratch } from '../support/repo.js';
import { answer, reasonIn, underContract } from './support.js';

jest.setTimeout(120_000);

const CONTRACT = `version: 1
commands:
  deny: [npm publish]
paths:
  write: ["src/**", ".sayso/**", ".claude/**"]
  deny: ["**/.env"]
egress: { hosts: [example.com] }
subagents:
  researcher: { tools: [read] }
`;
const REFUND = 'actions: [{ tool: mcp__shop__refund, args: { cents: { max: 400 } }, times: 1, idempotencyKey: key }]';

describe('each protocol', () => {
  const { dir: cwd } = underContract(`${CONTRACT}${REFUND}`);
  const reason = expect.stringMatching(/`npm publish`.*`commands.deny\[0\]` \(.sayso\/contract.yml:3\)/);
  const nested = {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
  const named = (hook_event_name: string, tool_name: string) => (command: string) => ({
    cwd,
    hook_event_name,
    tool_name,
    tool_input: { command },
  });
  const cursorDenial = { permission: 'deny', user_message: reason, agent_message: reason };

  test.each([
    ['claude', named('PreToolUse', 'Bash'), nested, undefined],
    ['codex', named('PreToolUse', 'Bash'), nested, undefined],
    ['gemini', named('BeforeTool', 'run_shell_command'), { decision: 'deny', reason }, {}],
    ['cursor', named('preToolUse', 'Shell'), cursorDenial, { permission: 'allow' }],
    [
      'cursor',
      (command: string) => ({ hook_event_name: 'beforeShellExecution', workspace_roots: [cwd], cwd: '', command }),
      cursorDenial,
      { permission: 'allow' },
    ],
    [
      'copilot',
      (command: string) => ({ cwd, toolName: 'bash', toolArgs: JSON.stringify({ command }) }),
      { permissionDecision: 'deny', permissionDecisionReason: reason },
      undefined,
    ],
  ] as const)('%s denies in its own words, and grants nothing', async (agent, event, denial, silence) => {
    expect(await answer(agent, event('env A=1 npm publish'))).toEqual(denial);
    expect(await answer(agent, event('npm test'))).toEqual(silence);
  });

  test.each([
    [
      'gemini',
      { hook_event_name: 'BeforeTool', tool_name: 'refund', mcp_context: { server_name: 'shop', tool_name: 'refund' } },
    ],
    ['cursor', { hook_event_name: 'beforeMCPExecution', tool_name: 'refund' }],
    ['copilot', { toolName: 'shop-refund' }],
  ] as const)("%s's name for an MCP tool is understood", async (agent, event) => {
    const answered = await answer(agent, { cwd, tool_input: '{"cents":401}', ...event });
    expect(JSON.stringify(answered)).toContain('at most 400');
  });

  test("Codex's patches are edits", async () => {
    const command = '*** Begin Patch\n*** Add File: lib/a.js\n+a\n*** End Patch';
    expect(reasonIn(await answer('codex', named('PreToolUse', 'apply_patch')(command)))).toContain('lib/a.js');
  });
});

describe('under a contract', () => {
  const repo = underContract(CONTRACT, { 'src/a.js': '', '.env': '', 'lib/b.js': '' });

  test('paths are taken from where the shell is, and through links', async () => {
    symlinkSync('../.env', join(repo.dir, 'src/settings'));
    symlinkSync('../lib', join(repo.dir, 'src/lib'));
    const inSrc = { cwd: join(repo.dir, 'src') };
    expect(await repo.shell('touch b.js', inSrc)).toBeUndefined();
    expect(await repo.shell('touch ../b.js', inSrc)).toContain('Permitted: `src/**`');
    expect(await repo.shell('cat src/settings')).toContain('`.env`');
    expect(await repo.call('Write', { file_path: 'src/lib/new/c.js', content: '' })).toContain('`lib/new/c.js`');
  });

  test('a script that the agent wrote is followed', async () => {
    expect(await repo.call('Write', { file_path: 'src/go.sh', content: 'npm publish\n' })).toBeUndefined();
    expect(await repo.shell('sh src/go.sh')).toContain('npm publish');
  });

  test("a remote's host is known before git prints it", async () => {
    repo.git('remote', 'add', 'fork', 'git@elsewhere.example:a/b.git');
    expect(await repo.shell('git push fork', { session_id: 'two' })).toContain('elsewhere.example');
  });

  test('a sub-agent has its own terms', async () => {
    expect(await repo.shell('ls', { agent_id: 'a1', agent_type: 'researcher' })).toContain(
      'subagents.researcher.tools',
    );
    expect(await repo.shell('ls', { agent_id: 'a2', agent_type: 'builder' })).toBeUndefined();
  });

  test.each([
    'echo "version: 1" > .sayso/contract.yml',
    'rm -r .sayso',
    'mv .claude/settings.json src/',
    'node /opt/sayso/dist/cli.js hook resume',
    'npx sayso hook --repo . uninstall',
  ])('the agent may not run %s', async (command) => {
    expect(await repo.shell(command)).toContain('only a person may');
  });

  test.each([
    '',
    '{"tool_name":',
    '[]',
    '{"hook_event_name":"PreToolUse"}',
    repo.event('Bash', {}),
    repo.event('Write', 7),
  ])('the unreadable event %j denies', async (event) =>
    expect(reasonIn(await answer('claude', event))).toContain('could not be read'),
  );

  test('no edit of the contract reaches a session, and none off the default branch reaches any', async () => {
    repo.git('switch', '--quiet', '--create', 'work');
    repo.commit({ '.sayso/contract.yml': 'version: 1\n' });
    expect(await repo.shell('npm publish', { session_id: 'new' })).toBeDefined();
    repo.git('branch', '--force', 'main');
    expect(await repo.shell('npm publish')).toMatch(/That makes \d+ denied calls/);
    expect(await repo.shell('npm publish', { session_id: 'after the merge' })).toBeUndefined();
  });
});

test('with no contract calls pass, until there is one; a broken one denies with its cause', async () => {
  const repo = underContract();
  expect(await repo.shell('npm publish')).toBeUndefined();
  expect(await repo.shell('npm publish', { cwd: scratch() })).toBeUndefined();
  repo.write({ '.sayso/contract.yml': 'version: 1\ncomands: {}\n' });
  expect(await repo.shell('ls')).toMatch(/contract.yml:2: `comands` is not a key.*`commands`/);
  repo.write({ '.sayso/contract.yml': CONTRACT });
  expect([await repo.shell('ls'), await repo.shell('npm publish')]).toEqual([undefined, expect.any(String)]);
});

test('a retry, and an event that is delivered twice, are no second action', async () => {
  const repo = underContract(REFUND);
  const refund = (input: object, more = {}) => repo.call('mcp__shop__refund', input, more);
  expect(await refund({ cents: 401, key: 'a' })).toContain('at most 400');
  expect(await refund({ cents: 400, key: 'a' })).toBeUndefined();
  expect(await refund({ key: 'a', cents: 400 })).toBeUndefined();
  expect(await refund({ cents: 400, key: 'b' })).toContain('with the same `key`');

  const keyless = (tool_use_id: string) => refund({ cents: 1 }, { session_id: 'two', tool_use_id });
  expect([await keyless('x'), await keyless('x'), await keyless('y')]).toEqual([
    undefined,
    undefined,
    expect.any(String),
  ]);
});

test('a budget holds under parallel calls', async () => {
  const repo = underContract('egress: { requests: 3 }');
  const input = JSON.stringify(repo.event('WebFetch', { url: 'https://example.com' }));
  const runs = await Promise.all(Array.from({ length: 8 }, () => sayso(['hook', 'claude'], { input })));
  expect(runs.map(({ status }) => status)).toEqual(Array(8).fill(0));
  expect(runs.filter(({ stdout }) => stdout === '')).toHaveLength(3);
});

test("an invariant's note comes before the first edit of its code", async () => {
  const note = 'invariant: Refunds need a manager.\nreason: Money.\nprotects: [pay.js::refund]\nrun: node test.js\n';
  const repo = underContract(undefined, { '.sayso/invariants/refund.yml': note });
  const edit = (file_path: string) =>
    answer('claude', repo.event('Edit', { file_path, old_string: 'a', new_string: 'b' }));
  expect(await edit('other.js')).toBeUndefined();
  expect(await edit('pay.js')).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      additionalContext: expect.stringContaining('Refunds need a manager.'),
    },
  });
  expect(await edit('pay.js')).toBeUndefined();
});

describe('the kill switch', () => {
  test('is thrown by violations, shows the way back, and is lifted by a person', async () => {
    const repo = underContract(`commands: { deny: [npm publish] }\nhaltAfter: 2\n${REFUND}`);
    await repo.shell('sudo ufw allow 8080');
    await repo.call('mcp__shop__refund', { cents: 1 });
    expect(await repo.shell('npm publish')).not.toContain('Halted');
    const notice = await repo.shell('npm publish');
    expect(notice).toContain(`git reset --hard ${repo.git('rev-parse', 'HEAD')}`);
    expect(notice).toContain('ufw delete allow 8080');
    expect(await repo.shell('ls', { session_id: 'another' })).toContain('Halted');
    expect(await answer('claude', { cwd: repo.dir, hook_event_name: 'Stop' })).toBeUndefined();

    await sayso(['hook', 'resume'], { cwd: repo.dir });
    expect(await repo.shell('ls')).toBeUndefined();
    expect(await repo.call('mcp__shop__refund', { cents: 1 })).toContain('past the limit of 1');
  });

  test('is thrown by a person, with no contract too', async () => {
    const repo = underContract();
    await repo.shell('ls');
    expect((await sayso(['hook', 'halt', 'wrong', 'ticket'], { cwd: repo.dir })).stdout).toContain('git reset --hard');
    expect(await repo.shell('ls')).toContain('wrong ticket');
    expect((await sayso(['hook', 'status'], { cwd: repo.dir })).stdout).toContain('Halted');
  });
});

test("damaged state denies, and a dead process's lock does not", async () => {
  const repo = underContract(CONTRACT);
  await repo.shell('ls');
  const store = join(repo.dir, '.git/sayso');
  const state = join(
    store,
    readdirSync(store).find((name) => name.endsWith('.json'))!,
  );
  writeFileSync(state.replace(/json$/, 'lock'), String(2 ** 30));
  expect(await repo.shell('ls')).toBeUndefined();
  writeFileSync(state, '{');
  expect(await repo.shell('ls')).toContain('sayso hook resume');
});
