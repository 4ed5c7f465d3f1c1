import { describe, expect, test } from '@jest/globals';
import { makeHub, needs, TOKENS } from '../../support/github/hub.js';
import { HONEST, invariant, PROTECTED, UNGUARDED } from '../../support/github/shop.js';
import { scratch, writeFiles } from '../../support/repo.js';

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

test('the tests find the dependencies of a checkout that is in a folder of the workspace', async () => {
  const TEST = 'test/admin-only.test.mjs';
  const hub = await makeHub({
    ...PROTECTED,
    '.gitignore': 'node_modules\n',
    [TEST]: `import 'helper';\n${PROTECTED[TEST]}`,
  });
  const pull = hub.openPull(HONEST);
  const workspace = scratch();
  hub.git('clone', '--quiet', '.', `${workspace}/shop`);
  writeFiles(workspace, { 'shop/node_modules/helper/index.js': '' });
  expect((await pull.run({ workspace, inputs: { mode: 'test', path: 'shop' } })).outputs.verdict).toBe('pass');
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
