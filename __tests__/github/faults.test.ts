import { expect, test } from '@jest/globals';
import { makeHub, needs, Refusal, TOKENS } from '../support/github/hub.js';
import { FALSE_CLAIM, HONEST, PROTECTED, SHOP, UNGUARDED } from '../support/github/shop.js';

test('a comment that cannot be posted loses neither the statuses nor the report', async () => {
  const hub = await makeHub(SHOP);
  hub.faults.push({ on: /^POST .*(comments|reviews)$/, does: () => new Refusal(403, 'Locked') });
  const pull = hub.openPull(HONEST, { body: FALSE_CLAIM });
  const { status, log, summary } = await pull.run();
  expect([status, pull.states()]).toEqual([1, ['failure', 'success']]);
  expect(log).toMatch(
    /::warning::sayso could not post its comment: GitHub answered 403 \(Locked\)\. .*`pull-requests: write`/,
  );
  expect(summary).toContain('Scope exceeded');
});

test('a job that is killed leaves no status pending', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  const onStart = (child) => hub.faults.push({ on: /^GET .*pulls\/1$/, does: () => void child.kill('SIGKILL') });
  expect((await pull.run({ onStart })).status).toBeNull();
  expect(hub.state.statuses.map(({ state }) => state)).toEqual(['error', 'error', 'pending', 'pending']);
});

test('a status that is refused at first is set when the job ends', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  hub.faults.push({
    on: /^POST .*statuses/,
    times: 4,
    does: ({ body }) => (body.state === 'pending' ? undefined : new Refusal(422)),
  });
  expect((await pull.run()).log).toContain('could not set the statuses');
  expect(pull.states()).toEqual(['success', 'success']);
});

test('commits that cannot be fetched are incomplete, which neither fixes a finding nor excuses a failed test', async () => {
  const hub = await makeHub(PROTECTED);
  const pull = hub.openPull(UNGUARDED);
  const tests = needs((await pull.runBoth()).test);
  pull.push({ 'README.md': '# The shop\n' });
  hub.git('config', 'http.uploadpack', 'false');
  const { status, report } = await pull.run({ inputs: { tests } });
  expect([status, pull.states()]).toEqual([2, ['error', 'error']]);
  expect(report.gaps).toMatchObject([
    { remedy: expect.stringContaining('fetch-depth') },
    { cause: expect.stringContaining('test job') },
  ]);
  expect(pull.posted()[0].body).not.toMatch(/fixed/i);
});

test('a log that cannot be read is a gap, and hides nothing that the rules found', async () => {
  const pull = (await makeHub(SHOP)).openPull(HONEST, { body: FALSE_CLAIM });
  const { report } = await pull.run({ inputs: { log: 'missing.jsonl' } });
  expect(report).toMatchObject({
    findings: [{ rule: 'scope-exceeded' }],
    gaps: [{ cause: expect.stringContaining('missing.jsonl') }],
  });
});

test('an older run overwrites no newer one on the same commit', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  async function editMeanwhile() {
    pull.data.body = FALSE_CLAIM;
    await pull.run();
  }
  hub.faults.push({ on: /^GET .*issues\/1\/comments$/, times: 1, does: editMeanwhile });
  expect((await pull.run()).outputs.verdict).toBe('pass');
  expect([pull.states()[0], pull.posted()]).toMatchObject(['failure', [{ body: expect.stringContaining('Blocked') }]]);
});

test('a run whose head was pushed over answers for its own commit, and leaves the comment alone', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  const old = pull.data.head.sha;
  hub.faults.push({ on: /^GET .*issues\/1\/comments$/, times: 1, does: () => void pull.push(UNGUARDED) });
  await pull.run();
  expect([hub.statesOn(old), pull.states(), pull.posted()]).toEqual([
    ['success', 'success'],
    [undefined, undefined],
    [],
  ]);
});

test("the pull request's text gives the runner no command, and no output holds the token", async () => {
  const hub = await makeHub(SHOP);
  const smuggled = '##[error]forged\n::warning::forged';
  const body = `This is a docs-only change, ${TOKENS.write} ${smuggled}`;
  const pull = hub.openPull({ [`src/x,line=9::${smuggled}.mjs`]: 'export const x = 1;\n', ...HONEST }, { body });
  const { log, summary, report } = await pull.run();
  expect(report.verdict).toBe('fail');
  const obeyed = log.replace(/^::stop-commands::(.+)\n[^]*?^::\1::\n/gm, '').trim();
  expect(
    obeyed.split('\n').filter((line) => !/^::error title=[\w ]+(,file=[^,:]+,line=\d)?::(?!forged)/.test(line)),
  ).toEqual([]);
  expect(log).not.toContain('##[');
  expect(JSON.stringify([log, summary, report, hub.requests])).not.toContain(TOKENS.write);
});

test.each([
  ['push', {}, 'a `push` event has none'],
  ['pull_request', { mode: 'reveiw' }, '"reveiw" is not a mode'],
  ['pull_request', { tests: 'success' }, 'toJSON(needs.test)'],
])('a wrong set-up on %s with %j fails before any status is pending', async (event, inputs, message) => {
  const hub = await makeHub(SHOP);
  const { data } = hub.openPull(HONEST);
  const { status, log } = await hub.runJob(event, { pull_request: data }, data.head.sha, { inputs });
  expect([status, log, hub.state.statuses]).toEqual([2, expect.stringContaining(message), []]);
});
