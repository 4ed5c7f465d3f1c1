import { beforeAll, describe, expect, test } from '@jest/globals';
import { followTestJob, resultsOf } from '../../src/github/action/test-verdict.js';
import { buildSubject, judge } from '../../src/review.js';
import { makeHub, needs, TOKENS } from '../support/github/hub.js';
import { HONEST, invariant, PROTECTED, UNGUARDED } from '../support/github/shop.js';
import { makeRepo, scratch } from '../support/repo.js';

describe('the boundary status follows the test job', () => {
  let subject: any;
  beforeAll(async () => {
    const { dir } = makeRepo(PROTECTED, HONEST);
    subject = await buildSubject({ repo: dir, base: 'main', head: 'change', tests: { boundary: [], runs: [] } });
  });
  const said = (status: string, rest = {}) => ({
    shard: { index: 1, count: 1 },
    boundary: [{ id: 'admin-only', status, invariant: '', reason: '', command: '', detail: 'It ended.', output: '' }],
    runs: [],
    ...rest,
  });

  test.each([
    ['success', [said('held')], 'pass'],
    ['failure', [said('broken')], 'fail'],
    ['success', [said('broken')], 'fail'],
    ['failure', [said('held')], /do not say why/],
    ['cancelled', [said('held')], /`cancelled`/],
    ['failure', [], /left no results/],
    ['skipped', [], /`skipped`/],
    ['success', [], /left no results/],
    ['success', [said('held', { head: 'another' })], /left no results/],
    ['success', [said('held', { shard: { index: 2, count: 3 } })], /2 shards: 1\/3, 3\/3/],
    [undefined, [], /No test job/],
  ])('%s, with handover %#: %s', async (result, handed, expected) => {
    const { range } = subject;
    const testJob = { result, handovers: handed.map((handover) => ({ head: range.head.commit, ...handover })) } as any;
    const tests = resultsOf(testJob, range.head.commit);
    const readSource = (place) => (place.source === 'test' ? 'It ended.' : subject.readSource(place));
    const judged = await judge({ ...subject, tests, readSource }, { only: ['boundary'] });
    const { checks, gaps } = await followTestJob(judged, testJob, subject);
    if (typeof expected === 'string') expect([checks.boundary.status, gaps]).toEqual([expected, []]);
    else
      expect([checks.boundary.status, gaps]).toMatchObject([
        'incomplete',
        [{ cause: expect.stringMatching(expected) }],
      ]);
  });
});

test('shards merge into one status, and a missing one is incomplete', async () => {
  const hub = await makeHub({ ...PROTECTED, ...invariant('second') });
  const pull = hub.openPull(HONEST);
  const run = hub.startRun('pull_request', pull.data.head.sha);
  const tests = needs(await pull.run({ run, inputs: { mode: 'test', shard: '1/2' } }));
  await pull.run({ run, inputs: { tests } });
  expect(pull.states()).toEqual(['error', 'error']);
  await pull.run({ run, inputs: { mode: 'test', shard: '2/2' } });
  await pull.run({ run, inputs: { tests } });
  expect(pull.statuses()['sayso/boundary-tests']).toMatchObject({
    state: 'success',
    description: 'Passed. 2 of 2 invariants held',
  });
});

test('the test job asks nothing of the API, and hands a JUnit file on', async () => {
  const hub = await makeHub(PROTECTED);
  const pull = hub.openPull(HONEST, { body: 'All tests pass.' });
  const workspace = scratch({
    'junit.xml': '<testsuite><testcase name="sum"><failure message="no"/></testcase></testsuite>',
  });
  const tests = needs(await pull.run({ workspace, inputs: { mode: 'test', junit: 'junit.xml' } }));
  expect(hub.requests).toEqual([]);
  const { report } = await pull.run({ inputs: { tests } });
  expect(report.findings).toMatchObject([{ rule: 'tests-failed' }]);
});

describe('hardened', () => {
  const WORKFLOW = '.github/workflows/sayso-tests.yml';

  async function setUp(files: Record<string, string>) {
    const hub = await makeHub({ ...PROTECTED, [WORKFLOW]: 'name: sayso tests\n' });
    hub.openPull({ 'README.md': '# Another\n' });
    const pull = hub.openPull(files, { fork: true });
    const run = hub.startRun('pull_request', pull.data.head.sha, 'sayso-tests.yml');
    const { status } = await pull.run({ run, inputs: { mode: 'test' } });
    Object.assign(run, { conclusion: status === 0 ? 'success' : 'failure', head_branch: 'work/2', pull_requests: [] });
    const inputs = { 'test-workflow': 'sayso-tests.yml', 'github-token': TOKENS.app };
    const review = () => hub.runJob('workflow_run', { workflow_run: run }, hub.git('rev-parse', 'main'), { inputs });
    return { hub, pull, run, inputs, review };
  }

  test("a fork's pull request is found by its head, and posted on as the App", async () => {
    const { pull, review } = await setUp(UNGUARDED);
    expect((await review()).status).toBe(0);
    expect([pull.states(), pull.posted()]).toMatchObject([['failure', 'failure'], [{ user: { login: 'gate[bot]' } }]]);
  });

  test('a pull request that edits the test workflow waits for a person, though not while its tests run', async () => {
    const { pull, run, inputs, review } = await setUp({ [WORKFLOW]: 'name: sayso tests\njobs: {}\n' });
    const [gap] = (await review()).report.gaps;
    expect([gap.cause, pull.states()[1]]).toEqual([expect.stringContaining(WORKFLOW), 'error']);
    run.status = 'in_progress';
    expect((await pull.say('maintainer', `/sayso accept ${gap.id} Read it.`, { inputs })).log).toContain(
      'still running',
    );
    run.status = 'completed';
    await review();
    expect(pull.states()[1]).toBe('success');
  });
});

test("no mode runs the pull request's code where the secrets are", async () => {
  const hub = await makeHub(PROTECTED);
  const { data } = hub.openPull(HONEST, { fork: true });
  const job = (mode: string) =>
    hub.runJob('pull_request_target', { pull_request: data }, data.base.sha, { inputs: { mode } });
  expect(await job('test')).toMatchObject({ status: 2, log: expect.stringContaining('does not run') });
  expect((await job('all')).report).toMatchObject({ verdict: 'incomplete', boundary: [] });
});
