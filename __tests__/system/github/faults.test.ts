import { expect, test } from '@jest/globals';
import { makeHub, needs, Refusal } from '../../support/github/hub.js';
import { FALSE_CLAIM, HONEST, PROTECTED, SHOP, UNGUARDED } from '../../support/github/shop.js';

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

test.each([
  ['push', {}, 'a `push` event has none'],
  ['pull_request', { mode: 'reveiw' }, '"reveiw" is not a mode'],
  ['pull_request', { path: 'shop' }, 'no checkout at `shop`'],
  ['pull_request', { tests: 'success' }, 'toJSON(needs.test)'],
])('a wrong set-up on %s with %j fails before any status is pending', async (event, inputs, message) => {
  const hub = await makeHub(SHOP);
  const { data } = hub.openPull(HONEST);
  const { status, log } = await hub.runJob(event, { pull_request: data }, data.head.sha, { inputs });
  expect([status, log, hub.state.statuses]).toEqual([2, expect.stringContaining(message), []]);
});
