import { expect, test } from '@jest/globals';
import { review } from '../../../../src/review.js';
import { reviewing, scriptedModel } from '../../../support/model.js';
import { makeRepo } from '../../../support/repo.js';

const ON = 'model:\n  probes: true\n';

test.each([
  ['unless the config opts in', '', undefined, []],
  ['without a sandbox', `${ON}boundary:\n  sandbox: 'off'\n`, undefined, [/only a working bubblewrap/]],
  ['in the job that holds the secrets', ON, { boundary: [], runs: [] }, [/runs none of the pull request's code/]],
])('no probe is written %s', async (_, config, tests, notices) => {
  const { dir } = makeRepo({ '.sayso/config.yml': config }, { 'a.py': 'def is_safe(name):\n    return name\n' });
  const model = await scriptedModel(reviewing({ examine: () => ({ verdict: 'unclear', suspectedFlaw: 'A prefix.' }) }));
  const report = await review({ repo: dir, base: 'main', model: model.options, only: ['claims'], tests });
  expect(report.claims).toMatchObject([{ verdict: 'unverified', suspectedFlaw: 'A prefix.' }]);
  expect(model.requests.flatMap(({ wants }) => wants)).not.toContain('command');
  expect(report.notices.filter((notice) => notice.includes('probe'))).toEqual(notices.map(expect.stringMatching));
});
