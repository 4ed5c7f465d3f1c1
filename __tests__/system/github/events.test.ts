import { expect, test } from '@jest/globals';
import { makeHub } from '../../support/github/hub.js';
import { FALSE_CLAIM, HONEST, idOf, SHOP } from '../../support/github/shop.js';

test("Dependabot's pull request gets its statuses, and the model is reported as skipped", async () => {
  const pull = (await makeHub(SHOP)).openPull(HONEST, { author: 'dependabot[bot]' });
  const { report } = await pull.run({ inputs: { model: 'any', 'api-key': '' } });
  expect(report.notices).toContainEqual(expect.stringContaining('The model was skipped'));
  expect(pull.states()).toEqual(['success', 'success']);
});

test('deleting the comment takes its acceptance back', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST, { body: FALSE_CLAIM });
  const { report } = await pull.run();
  await pull.say('maintainer', `/sayso accept ${idOf(report, 'scope-exceeded')} The title is stale.`);
  expect(pull.states()[0]).toBe('success');
  const payload = { action: 'deleted', issue: { number: 1, pull_request: {} }, comment: hub.state.comments.pop() };
  await hub.runJob('issue_comment', payload, pull.data.base.sha);
  expect(pull.states()[0]).toBe('failure');
});

test("hardened, the merge queue's commit is judged from its parent, and a gap met only there can be accepted", async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  const { head_sha, head_ref, base_sha } = pull.enqueue();
  const inputs = { 'test-workflow': 'sayso-tests.yml' };
  Object.assign(hub.startRun('pull_request', pull.data.head.sha, 'sayso-tests.yml'), { conclusion: 'success' });
  const workflow_run = hub.startRun('merge_group', head_sha, 'sayso-tests.yml');
  Object.assign(workflow_run, { conclusion: 'timed_out', head_branch: head_ref.replace('refs/heads/', '') });
  const review = () => hub.runJob('workflow_run', { workflow_run }, base_sha, { inputs });

  const { report } = await review();
  expect([report.provenance.base, hub.statesOn(head_sha)]).toEqual([base_sha, ['error', 'error']]);
  await pull.say('maintainer', `/sayso accept ${report.gaps[0].id} The runners are down.`, { inputs });
  await review();
  expect(hub.statesOn(head_sha)).toEqual(['success', 'success']);
  expect(hub.state.reactions).toMatchObject([{ content: '+1' }]);
});
