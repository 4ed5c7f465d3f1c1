import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { makeHub, needs, Refusal, TOKENS } from '../../support/github/hub.js';
import { FALSE_CLAIM, HONEST, invariant, PROTECTED, SHOP, UNGUARDED } from '../../support/github/shop.js';
import { raw, scriptedModel } from '../../support/model.js';
import { gitEnv, scratch } from '../../support/repo.js';

const rulesOf = ({ report }) => report.findings.map(({ rule }) => rule);

test('a gate that only warns: one verdict gives the exit status, the output and the statuses', async () => {
  const pull = (await makeHub(SHOP)).openPull(HONEST, { body: FALSE_CLAIM });
  const { status, outputs, report, summary, test } = await pull.runBoth();
  expect([test.status, status, outputs.verdict, report.verdict]).toEqual([0, 1, 'fail', 'fail']);
  expect(pull.states()).toEqual(['failure', 'success']);
  expect(pull.statuses()['sayso/boundary-tests'].description).toMatch(/^Nothing is protected yet/);
  expect(pull.statuses()['sayso/security'].target_url).toMatch(/\/octo\/shop\/actions\/runs\/\d+/);
  expect(summary).toContain('Blocked');
  expect(JSON.parse(readFileSync(outputs.sarif, 'utf8')).version).toBe('2.1.0');
});

test('rate limits: one is waited out, and a model that stays limited is not taken for a fault found', async () => {
  const hub = await makeHub(SHOP);
  const model = await scriptedModel(() => raw(429, undefined, { 'retry-after': '0' }));
  hub.faults.push({
    on: /^POST .*comments$/,
    times: 1,
    does: () => new Refusal(429, 'Slow down', { 'retry-after': '0' }),
  });
  const pull = hub.openPull(HONEST);
  const { status } = await pull.run({
    inputs: { model: 'scripted', 'base-url': model.options.baseUrl, 'api-key': model.options.apiKey },
  });
  expect(status).toBe(2);
  expect(pull.statuses()['sayso/security']).toMatchObject({
    state: 'error',
    description: expect.stringMatching(/^Could not finish/),
  });
  expect(pull.posted()).toHaveLength(1);
});

test('a base that moved on, in a clone of depth 1: the diff is from the merge base', async () => {
  const hub = await makeHub(SHOP);
  const start = hub.git('rev-parse', 'main');
  const pull = hub.openPull(HONEST);
  const commit = (index: number) =>
    `commit refs/heads/main\ncommitter a <a@example.com> ${2e9 + index} +0000\ndata 0\n`;
  const history = Array.from({ length: 60 }, (_, index) => commit(index) + (index ? '' : `from ${start}\n`)).join('\n');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: hub.dir, input: history });
  const tip = hub.advance({ 'src/other.mjs': 'export function other() {}\n' });
  const workspace = scratch();
  const git = (...args: string[]) => execFileSync('git', args, { cwd: workspace, env: { ...process.env, ...gitEnv } });
  git('clone', '--quiet', '--depth=1', '--branch', 'work/1', `file://${hub.dir}`, '.');
  git('remote', 'set-url', 'origin', `${hub.state.url}/octo/shop`);
  git('config', `http.${hub.state.url}/.extraheader`, `AUTHORIZATION: basic ${btoa(`x-access-token:${TOKENS.read}`)}`);

  const { report } = await pull.run({ workspace });
  expect(report.provenance).toMatchObject({ base: tip, mergeBase: start, head: pull.data.head.sha });
  expect(report.symbols.map(({ name }) => name)).toEqual(['refund']);
});

test('with no checkout, a security fix from before the first 50 commits is fetched and named', async () => {
  const hub = await makeHub(SHOP);
  const send = (...lines: string[]) => ({
    'src/send.mjs': `export function send(line, text) {\n${lines.join('')}  line.write(text);\n}\n`,
  });
  hub.advance(send());
  const before = hub.git('rev-parse', 'main');
  const fixed = send('  line.drainPending(text.id);\n')['src/send.mjs'];
  const commit = (index: number, rest: string) =>
    `commit refs/heads/main\ncommitter a <a@example.com> ${2e9 + index} +0000\n${rest}\n`;
  const fix = `data 17\nFix CVE-2031-1234\nfrom ${before}\nM 100644 inline src/send.mjs\ndata ${fixed.length}\n${fixed}`;
  const input = [commit(0, fix), ...Array.from({ length: 80 }, (_, index) => commit(index + 1, 'data 0\n'))].join('');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: hub.dir, input });

  expect(rulesOf(await hub.openPull(send()).runBoth())).toEqual(['fix-undone']);
});

describe('each event is judged by what is there now', () => {
  let hub: Awaited<ReturnType<typeof makeHub>>;
  let pull: ReturnType<typeof hub.openPull>;
  beforeAll(async () => {
    hub = await makeHub(SHOP);
    pull = hub.openPull(HONEST);
    expect((await pull.run()).report.findings).toEqual([]);
  });

  test('a later push', async () => {
    pull.push(UNGUARDED);
    expect(rulesOf(await pull.run())).toContain('guard-removed');
    expect(pull.posted()[0].body).toContain('since the last push: 1 new');
  });

  test('an edited description, also on a re-run that replays the old event', async () => {
    const payload = { pull_request: structuredClone(pull.data) };
    pull.data.body = FALSE_CLAIM;
    await pull.run({ payload });
    expect([pull.states()[0], pull.posted().length]).toEqual(['failure', 1]);
  });

  test("a force-push that keeps its date, beside old comments and a bot's block in the description", async () => {
    hub.write(HONEST);
    hub.git('commit', '--quiet', '--all', '--amend', '--no-edit', '--allow-empty');
    pull.data.head.sha = hub.git('rev-parse', 'HEAD');
    hub.state.addComment(1, 'other[bot]', FALSE_CLAIM);
    const mark = 'auto-generated comment: release notes by coderabbit.ai -->';
    pull.data.body = `<!-- This is an ${mark}\n${FALSE_CLAIM}\n<!-- end of ${mark}`;
    expect([rulesOf(await pull.run()), pull.states()]).toEqual([[], ['success', 'success']]);
    expect(pull.posted()[0].body).toContain('since the last push: 2 fixed');
  });
});

test("a bot's draft of 301 files is reviewed whole, and GitHub is asked for neither the diff nor the author", async () => {
  const hub = await makeHub(SHOP);
  const files = Array.from({ length: 301 }, (_, index) => [`src/f${index}.py`, `def f${index}(): pass\n`]);
  const pull = hub.openPull(Object.fromEntries(files), { author: 'Copilot', body: null });
  Object.assign(pull.data, { draft: true });
  const { report } = await pull.run();
  expect([report.symbols.length, report.agents, pull.states()]).toEqual([301, ['Copilot'], ['success', 'success']]);
  expect(hub.requests.filter(({ line }) => /\/files$|\/(compare|users|collaborators)\//.test(line))).toEqual([]);
});

test("a fork's read-only token: the rules run, and the job carries the verdict", async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(UNGUARDED, { fork: true, body: FALSE_CLAIM });
  const { status, summary, log, report } = await pull.run({
    inputs: { 'github-token': TOKENS.read, model: 'any', 'api-key': '' },
  });
  expect([status, report.verdict, report.gaps]).toEqual([1, 'fail', []]);
  expect(summary).toContain('The model was skipped');
  expect(log).toMatch(/^::error title=Scope exceeded,file=src\/refund.mjs::/m);
  expect(log).toContain("a fork's token is read-only");
  expect(hub.requests.filter(({ line }) => /^POST .*comments$/.test(line))).toEqual([]);
});

test("the merge queue: the tests run again, and both statuses go on the group's head", async () => {
  const hub = await makeHub(PROTECTED);
  const pull = hub.openPull(UNGUARDED);
  const merge_group = pull.enqueue();
  const job = (inputs) => hub.runJob('merge_group', { merge_group }, merge_group.head_sha, { inputs });
  const { report } = await job({ tests: needs(await job({ mode: 'test' })) });
  expect(report.boundary).toMatchObject([{ id: 'admin-only', status: 'broken' }]);
  expect(hub.statesOn(merge_group.head_sha)).toEqual(['failure', 'failure']);
  expect(pull.states()).toEqual([undefined, undefined]);
  expect(pull.posted()[0].body).toContain("the merge queue's commit");
});

test("two jobs' comments: each keeps its own, past the first page and beside a person's copy", async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  await pull.run();
  const [first] = hub.state.comments.splice(0);
  const copy = hub.state.addComment(1, 'reader', first.body);
  for (let index = 0; index < 150; index++) hub.state.addComment(1, 'reader', 'Any news?');
  hub.state.comments.push(first);

  pull.data.body = FALSE_CLAIM;
  await pull.run({ job: 'second', inputs: { name: 'second' } });
  expect(pull.posted().map(({ body }) => body.includes('Blocked'))).toEqual([false, true]);
  await pull.run();
  expect(pull.posted().map(({ body }) => body.includes('Blocked'))).toEqual([true, true]);
  expect([copy.editor, pull.states('second')[0]]).toEqual([undefined, 'failure']);
});

test('a report past 65,536 characters: the comment fits, blockers first, and says where the rest is', async () => {
  const hub = await makeHub({ 'a.py': code('    if not user.admin:\n        raise PermissionError()\n') });
  const pull = hub.openPull({ 'a.py': code('') }, { body: FALSE_CLAIM });
  const { report } = await pull.run();
  expect(report.findings.length).toBeGreaterThan(500);
  const [{ body }] = pull.posted();
  expect(body.indexOf('Scope exceeded')).toBeLessThan(body.indexOf('Guard removed'));
  expect(body).toMatch(/items did not fit here\. The whole report is with \[the run]/);
  expect(hub.state.reviewComments).toHaveLength(30);

  function code(guard: string) {
    return Array.from({ length: 500 }, (_, n) => `def view${n}(user):\n${guard}    return ${n}\n`).join('\n');
  }
});

test('a test that prints a megabyte and leaves a child on its output: the step ends, and the comment fits', async () => {
  const TEST = 'test/admin-only.test.mjs';
  const noisy = `${invariant('admin-only')[TEST]}console.log('noise '.repeat(200_000));`;
  const NOTE = '.sayso/invariants/admin-only.yml';
  const lingering = `${PROTECTED[NOTE].replace('run: ', 'run: sleep 600 & ')}timeout: 600\n`;
  const pull = (await makeHub({ ...PROTECTED, [TEST]: noisy, [NOTE]: lingering })).openPull(UNGUARDED);
  await pull.run({ inputs: { mode: 'all' } });
  expect(pull.states()).toEqual(['failure', 'failure']);
  expect(pull.posted()[0].body).toMatch(/Invariant broken[^]*A brief for the agent[^]*Only an admin can refund/);
});
