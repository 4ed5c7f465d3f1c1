import { beforeAll, describe, expect, test } from '@jest/globals';
import { followTestJob, resultsOf } from '../../src/github/action/test-verdict.js';
import { buildSubject, judge } from '../../src/review.js';
import { makeHub } from '../support/github/hub.js';
import { HONEST, PROTECTED } from '../support/github/shop.js';
import { makeRepo } from '../support/repo.js';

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

test("no mode runs the pull request's code where the secrets are", async () => {
  const hub = await makeHub(PROTECTED);
  const { data } = hub.openPull(HONEST, { fork: true });
  const job = (mode: string) =>
    hub.runJob('pull_request_target', { pull_request: data }, data.base.sha, { inputs: { mode } });
  expect(await job('test')).toMatchObject({ status: 2, log: expect.stringContaining('does not run') });
  expect((await job('all')).report).toMatchObject({ verdict: 'incomplete', boundary: [] });
});
