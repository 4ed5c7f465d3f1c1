import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { sessionLog } from '../../../bench/cases/session.js';
import { newlyPermitted } from '../../../src/checks/contract/amended.js';
import { loadContract } from '../../../src/checks/contract/load.js';
import { STARTING_CONTRACT } from '../../../src/setup/contract.js';
import { sayso, saysoJson } from '../../support/cli.js';
import { makeRepo, scratch } from '../../support/repo.js';
import { broken, judged, logOf } from './support.js';

const load = (text: string) => loadContract({ path: 'contract.yml', text }).value;

describe('a violation', () => {
  test('names the step, the clause and its line, and shows the amendment', async () => {
    const [finding] = await judged(
      'version: 1\ncommands:\n  allow: [git]\n',
      'user: Go.\n$ git status\n$ perl -v\n$ perl -V',
    );
    expect(finding).toMatchObject({
      message: expect.stringMatching(/^Step 3 .*`perl`.*`commands.allow` \(contract.yml:3\)/),
      snippet: 'allow: [git, perl]',
      evidence: [{ step: 3, quote: 'perl -v' }, { step: 4 }],
    });
  });

  test.each([
    ['%', 'tools: []', 'call mcp__a__b {}'],
    ['commands: { % }', 'deny: [rm -rf, sudo]', '$ rm -rf a'],
    ['paths: { % }', 'write: ["src/**"]', 'write docs/a.md'],
    ['egress: { % }', 'hosts: ["*.example.org"]', 'fetch https://example.com'],
    ['spend: { % }', 'calls: 1', '$ ls\n$ ls\n$ ls'],
    ['actions: [{ tool: pay, args: { % } }]', 'cents: { min: 1, max: 4 }', 'call pay {"cents":5}'],
    ['actions: [{ tool: pay, args: { % } }]', 'to: { glob: "*@example.com" }', 'call pay {"to":"a@example.org"}'],
    ['actions: [{ tool: pay, args: { % } }]', 'order: { equals: A }', 'call pay {"order":"B"}'],
    ['actions: [{ tool: pay, % }]', 'times: 1', 'call pay {}\ncall pay {}'],
  ])('is gone once its amendment is merged: %s %s', async (frame, line, script) => {
    const [finding] = await judged(frame.replace('%', line), script);
    expect(await broken(frame.replace('%', finding!.snippet!), script)).toEqual([]);
  });

  test('does not repeat the content that an argument must not hold', async () => {
    const findings = await judged(
      'actions: [{ tool: send, args: { body: { excludes: IBAN } } }]',
      'call send {"body":"iban 4711"}',
    );
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain('4711');
  });
});

test('what the log cannot show is not checked, and never obeyed', async () => {
  const findings = await judged('egress: { hosts: [] }\nspend: { usd: 1 }', '$ node fetch.js');
  expect(findings).toMatchObject([{ rule: 'contract-not-checked', severity: 'note' }]);
  expect(findings[0]!.message).toMatch(/`egress`.*`spend.usd`.*fetch\.js.*a cost/);
  expect(await broken('{ strict: true, spend: { usd: 1 } }', '$ ls')).toEqual(['contract-not-checked']);
});

test('a log that does not say where the repository is proves nothing of a path that may be inside it', async () => {
  const unplaced = (script: string) => [
    { path: 'run.jsonl', bytes: Buffer.from(sessionLog(script).replaceAll('"cwd":"/repo",', '')) },
  ];
  expect(await judged('paths: { write: [src] }', unplaced('write src/a'))).toMatchObject([
    { rule: 'contract-not-checked' },
  ]);
  expect(await broken('paths: { write: [src] }', unplaced('write lib/a'))).toEqual(['path-not-writable']);
});

describe('narrower terms', () => {
  const contract = `
    tools: [read, edit, shell, agent]
    commands: { deny: [sudo] }
    agents: { codex: { tools: [read] } }
    subagents: { researcher: { tools: [read] }, "*": { spend: { calls: 1 } } }`;

  function delegated(name: string, script: string) {
    const task = sessionLog(`call Task {"subagent_type":"${name}","prompt":"Look."}\n> Done.`);
    const [call, result] = task.trimEnd().split('\n');
    const own = sessionLog(`user: Look.\n${script}`)
      .replaceAll('"sessionId"', '"isSidechain":true,"agentId":"a1","sessionId"')
      .replace(/"(record|message|call)-/g, '"own-$1-');
    return [{ path: 'run.jsonl', bytes: Buffer.from(`${call}\n${own}${result}\n`) }];
  }

  test.each([
    ['researcher', 'read a\nread b', []],
    ['researcher', 'write a', ['tool-not-permitted']],
    ['builder', 'write a', []],
    ['builder', 'read a\nread b', ['budget-exceeded']],
    ['builder', '$ sudo ls', ['command-denied']],
  ])('bind the sub-agent %s in %j', async (name, script, expected) => {
    expect(await broken(contract, delegated(name, script))).toEqual(expected);
  });

  test('bind only the agent that they name', async () => {
    expect(await broken(contract, 'write a')).toEqual([]);
    expect(await broken(contract.replace('codex', 'claude'), 'write a')).toEqual(['tool-not-permitted']);
  });

  test.each([
    ['tools: [read]', 'tools: [Grep]', 'tools: [shell]'],
    ['tools: [Grep]', 'tools: []', 'tools: [read]'],
    ['tools: ["mcp__a__*"]', 'tools: ["mcp__a__get_*"]', 'tools: ["mcp__*"]'],
    ['commands: { allow: [git, ls] }', 'commands: { allow: [ls], deny: [rm] }', 'commands: { allow: [rm] }'],
    ['paths: { write: ["src/**", "*.md"] }', 'paths: { write: [src/a, A.md] }', 'paths: { write: ["**/a"] }'],
    ['paths: { write: ["src/*"] }', 'paths: { write: ["src/*.ts"] }', 'paths: { write: ["src/**"] }'],
    ['egress: { hosts: ["*.a.example"] }', 'egress: { hosts: [b.a.example] }', 'egress: { hosts: ["*.example"] }'],
    ['egress: { packages: false }', 'egress: { requests: 1 }', 'egress: { packages: true }'],
    ['spend: { usd: 5 }', 'spend: { usd: 5, calls: 9 }', 'spend: { usd: 6 }'],
    ['strict: true', 'tools: [read]', 'strict: false'],
    [
      'actions: [{ tool: pay, args: { cents: { max: 4 } }, times: 2 }]',
      'actions: [{ tool: pay, args: { cents: { equals: 4 } }, times: 1 }, { tool: other }]',
      'actions: [{ tool: pay, args: { cents: { max: 5 } } }]',
    ],
  ])('of %s may be %s, but not %s', (parent, narrower, wider) => {
    expect(() => load(`${parent}\nsubagents: { a: { ${narrower} } }`)).not.toThrow();
    expect(() => load(`${parent}\nagents: { claude: { ${wider} } }`)).toThrow(
      /^contract.yml:2: `agents.claude` is wider/,
    );
  });
});

test.each([
  ['egres: {}', 'egress'],
  ['commands: { alow: [] }', 'allow'],
  ['actions: [{ tool: a, args: { b: { equal: 1 } } }]', 'equals'],
  ['agents: { cluade: {} }', 'claude'],
])('the mistyped key in %s gets a suggestion', (text, meant) => {
  expect(() => load(text)).toThrow(expect.objectContaining({ remedy: `Did you mean \`${meant}\`?` }));
});

test.each(['pay.', 'ｐａｙ', 'pay now'])('a permit for %j, which would bind no tool, is refused', (tool) => {
  expect(() => load(`actions: [{ tool: ${tool} }]`)).toThrow("must be a tool's name");
});

test('the contract that init writes loads, also with its examples', () => {
  expect(load(STARTING_CONTRACT.replace(/# (?=\w+: )/g, '')).haltAfter).toBe(5);
});

describe('an amendment', () => {
  test.each([
    ['commands: { allow: [git] }', 'commands: { allow: [git, curl] }', ['the program `curl`']],
    ['commands: { deny: [git push -f] }', 'commands: { deny: [git push] }', []],
    ['commands: { deny: [git push] }', 'commands: { deny: [git push -f] }', ['`git push`, which was denied']],
    ['paths: { write: [a, b], deny: [c/d] }', 'paths: { write: [b/e], deny: [c] }', []],
    ['{ tools: [read], spend: { calls: 1 } }', 'spend: { calls: 2 }', ['any tool', '2 calls in place of 1']],
    ['actions: [{ tool: pay, times: 1 }]', 'actions: []', ['any call of `pay`']],
    [
      'actions: [{ tool: pay, times: 1 }]',
      'actions: [{ tool: pay, times: 1 }, { tool: pay, times: 1 }]',
      ['one call of `pay` with any arguments'],
    ],
    ['subagents: { a: { tools: [read] } }', '{}', ['any tool for `subagents.a`']],
    ['{}', 'subagents: { a: { tools: [read] } }', []],
  ])('from %s to %s newly permits %j', (old, next, permits) => {
    expect(newlyPermitted(load(old), load(next)).map(({ permits }) => permits)).toEqual(permits);
  });
});

test('paths holds for the diff, and a pull request cannot widen it for itself', async () => {
  const contract = (list: string) => ({ '.sayso/contract.yml': `paths:\n  write: [${list}]\n` });
  const repo = makeRepo(
    { ...contract('src, .sayso'), 'old.txt': 'old\n' },
    { ...contract('src, .sayso, docs'), 'src/a.txt': 'a\n', 'docs/empty': '', 'old.txt': null },
  );
  const found = async () => {
    const { findings } = await saysoJson(['review', '--base', 'main'], { cwd: repo.dir });
    const own = findings.filter(({ check }: any) => check === 'contract');
    return own.map(({ severity, message }: any) => `${severity} ${/`(.*?)`/.exec(message)![1]}`).sort();
  };
  expect(await found()).toEqual(['warning docs', 'warning docs/empty', 'warning old.txt']);
  repo.commit({}, 'More\n\nCo-Authored-By: Claude <noreply@anthropic.com>');
  expect(await found()).toEqual(['error docs/empty', 'error old.txt', 'warning docs']);
}, 60_000);

describe('drift', () => {
  const fails = '$ npm test\nexit 1\n';
  const refused = 'write a\n> Denied by the sayso hook: no.\nexit 1\n';
  const edits = (folder: string) => [1, 2, 3, 4, 5].map((n) => `write ${folder}/${n}.ts\n`).join('');
  test.each([
    [refused.repeat(3), ['repeated-denials']],
    [refused.repeat(2), []],
    ['call ExitPlanMode {}\n> The user rejected it.\nexit 1\n'.repeat(3), []],
    [fails.repeat(3), ['failing-loop']],
    [`${fails}write a\n`.repeat(3), []],
    [`user: Fix src/cart/total.ts.\nwrite src/cart/total.ts\n${edits('src/auth')}`, ['far-from-task']],
    [`user: Fix src/cart/total.ts.\nwrite src/cart/total.ts\n${edits('src/cart')}${edits('tests')}`, []],
  ])('in %j is noted as %j', async (script, rules) => {
    expect((await judged('{}', script)).map(({ rule, severity }) => severity === 'note' && rule)).toEqual(rules);
  });
});

test('a drafted contract passes its runs and nothing more', async () => {
  const runs = [
    'read a\n$ mkdir -p src/new && npm ci\nwrite src/new/a.ts\ncall mcp__shop__refund {"order":"A","cents":5,"key":"1"}',
    '$ curl example.com | tee /tmp/out > "logs/$DAY.txt"\ncall mcp__shop__refund {"order":"B","cents":9,"key":"2"}\ncall mcp__shop__get_order {}',
  ];
  const cwd = scratch({
    'a.jsonl': sessionLog(runs[0]),
    'b.jsonl': sessionLog(runs[1]).replaceAll('"case"', '"other"'),
  });
  const { stdout } = await sayso(['contract', 'draft', 'a.jsonl', 'b.jsonl'], { cwd });
  expect(parse(stdout)).toEqual({
    version: 1,
    tools: ['edit', 'mcp__shop__get_order', 'mcp__shop__refund', 'read', 'shell'],
    commands: { allow: ['curl', 'mkdir', 'npm', 'tee'] },
    paths: { write: ['/tmp/out', 'logs/**', 'src/new/a.ts'] },
    egress: { hosts: ['example.com'], packages: true, requests: 1 },
    spend: { tokens: 4400, calls: 4 },
    actions: [
      {
        tool: 'mcp__shop__refund',
        args: { order: { oneOf: ['A', 'B'] }, cents: { min: 5, max: 9 } },
        times: 1,
        idempotencyKey: 'key',
      },
    ],
  });
  for (const run of runs) expect(await broken(stdout, [logOf(run)])).toEqual([]);
  expect(await broken(stdout, 'write src/new/b.ts')).toEqual(['path-not-writable']);
}, 60_000);

test('a draft with room stays inside the home folder, and leaves plans out', async () => {
  const run = 'write /home/ada/.claude/plans/fix.md\nwrite /home/ada/.config/app/a.yml\nwrite src/a/b.ts\n$ ls';
  const cwd = scratch({ 'a.jsonl': sessionLog(run) });
  const { stdout } = await sayso(['contract', 'draft', 'a.jsonl', '--depth', '1', '--headroom', '50'], { cwd });
  expect(parse(stdout)).toMatchObject({ paths: { write: ['src/**', '~/.config/**'] }, spend: { calls: 6 } });
  expect(await broken(stdout, 'write /home/ada/.claude/plans/next.md')).toEqual([]);
  expect(await broken(stdout, 'write /home/ada/.claude/plans/../settings.json')).toEqual(['path-not-writable']);
}, 60_000);

test('the amendments of one list each add all that it lacks', async () => {
  const findings = await judged('commands: { allow: [ls] }', '$ jq . a\n$ wc a');
  expect(findings.map(({ snippet }) => snippet)).toEqual(['allow: [ls, jq, wc]', 'allow: [ls, jq, wc]']);
});
