import { expect, test } from '@jest/globals';
import { makeHub, needs, Refusal } from '../../support/github/hub.js';
import { FALSE_CLAIM, HONEST, idOf, PROTECTED, SHOP, UNGUARDED } from '../../support/github/shop.js';

/** The branch `lax` has the invariant of `main`, with a test that any code passes. */
async function withLaxBranch() {
  const hub = await makeHub(PROTECTED);
  hub.git('switch', '--quiet', '--create', 'lax');
  const sha = hub.commit({
    'test/admin-only.test.mjs': "import test from 'node:test';\ntest('a customer cannot refund', () => {});\n",
  });
  const pull = hub.openPull(UNGUARDED);
  return { hub, pull, intoLax: { ...pull.data, base: { ...pull.data.base, ref: 'lax', sha } } };
}

test('tests that ran against another base branch earn no pass once the pull request is moved', async () => {
  const { pull, intoLax } = await withLaxBranch();
  const payload = { pull_request: intoLax };
  const tested = await pull.run({ payload, inputs: { mode: 'test' } });
  const { report } = await pull.run({ payload, inputs: { tests: needs(tested) } });
  expect([tested.status, pull.states()]).toEqual([0, ['error', 'error']]);
  expect(report.gaps).toMatchObject([{ cause: expect.stringContaining('ran against `lax`') }]);
});

test('a second pull request with the same head lends the first neither its statuses nor its tests', async () => {
  const { hub, pull, intoLax } = await withLaxBranch();
  await pull.runBoth();
  const second = { ...intoLax, number: 2 };
  hub.state.pulls.push(second);
  const { outputs } = await pull.run({ payload: { pull_request: second }, inputs: { mode: 'all' } });
  expect([outputs.verdict, pull.states()]).toEqual(['pass', ['failure', 'failure']]);
  expect(hub.state.comments.map(({ pull }) => pull)).toEqual([1, 2]);

  const { report } = await pull.say('maintainer', '/sayso accept 0123456789 A wrong id.');
  expect([report.boundary[0].status, pull.states()]).toEqual(['broken', ['failure', 'failure']]);
});

test('a review that starts late leaves the commit to a later event, until it is re-run', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  const run = hub.startRun('pull_request', pull.data.head.sha);
  await pull.run();
  const inputs = { tests: JSON.stringify({ result: 'cancelled' }) };
  expect((await pull.run({ run, inputs })).log).toContain('a later run');
  expect([pull.states(), pull.posted()[0].body]).toEqual([['success', 'success'], expect.stringContaining('Passed')]);
  await pull.run({ run: { ...run, run_attempt: 2 }, inputs });
  expect(pull.states()).toEqual(['error', 'error']);
});

test('an acceptance that comes as the review ends is not lost', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST, { body: FALSE_CLAIM });
  const { report } = await pull.run();
  const [run] = hub.state.runs;
  run.status = 'in_progress';
  hub.faults.push({ on: /^GET .*statuses$/, times: 1, does: () => void (run.status = 'completed') });
  await pull.say('maintainer', `/sayso accept ${idOf(report, 'scope-exceeded')} The title is stale.`);
  expect(pull.states()).toEqual(['success', 'success']);
});

test('hardened, a pull request that cannot be looked up does not keep an earlier pass', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  const workflow_run = hub.startRun('pull_request', pull.data.head.sha, 'sayso-tests.yml');
  Object.assign(workflow_run, { conclusion: 'success', head_branch: 'work/1' });
  const inputs = { 'test-workflow': 'sayso-tests.yml' };
  const review = () => hub.runJob('workflow_run', { workflow_run }, pull.data.base.sha, { inputs });
  await review();
  expect(pull.states()).toEqual(['success', 'success']);
  hub.faults.push({ on: /^GET .*pulls$/, does: () => new Refusal(403) });
  expect((await review()).log).toMatch(/could not be found: GitHub answered 403.*`pull-requests: read`/);
  expect(pull.states()).toEqual(['error', 'error']);
});
