import { expect, test } from '@jest/globals';
import { readJUnit } from '../../../src/checks/boundary/cases/junit.js';
import { renderText } from '../../../src/render/text.js';
import { makeRepo } from '../../support/repo.js';
import { check, raised, run } from './support.js';

const SET_UP = 'warning test-setup-changed';
const claiming = { body: 'All tests pass.', only: ['boundary', 'claims'] };
const project = (command: string) => ({
  '.sayso/config.yml': `test: ${command}`,
  'mode.txt': 'strict',
  'scripts/test.sh': 'sh tests/mode.sh\n',
  'tests/mode.sh': check('mode.txt'),
});
const [LOOSE, SCRIPT] = [{ 'mode.txt': 'loose' }, 'scripts/test.sh'];

test.each([
  ['tidied', { [SCRIPT]: 'set -e\nsh tests/mode.sh\n' }, 'confirmed', [SET_UP]],
  ['emptied', { [SCRIPT]: 'echo ok\n' }, 'unverified', [SET_UP]],
  ['emptied over a failure', { ...LOOSE, [SCRIPT]: 'echo ok\n' }, 'refuted', ['error tests-failed', SET_UP]],
  ['pointed away from a failure', { ...LOOSE, [SCRIPT]: 'echo "ok 1 - other"\n' }, 'unverified', [SET_UP]],
])("the script behind the config's test command is %s", async (_, head, verdict, rules) => {
  const report = await run(makeRepo(project(`sh ${SCRIPT}`), head), claiming);
  expect([report.claims[0].verdict, raised(report)]).toEqual([verdict, rules]);
});

test.each([
  ['echo ok', 'nothing shows that a test case ran'],
  ['no-such-runner', 'could not run'],
  [`sh ${SCRIPT} | tail -0`, 'take the pipe out'],
])('the command `%s` is inconclusive, and the report says why', async (command, cause) => {
  const report = await run(makeRepo(project(command), LOOSE), claiming);
  expect(report.claims).toMatchObject([{ verdict: 'unverified', reason: expect.stringContaining(cause) }]);
  expect(report.notices.find((notice) => notice.includes(`\`${command}\` was inconclusive`))).toContain(cause);
});

test('JUnit files name their failed tests, and one that is cut short withholds a confirmation', async () => {
  const repo = makeRepo({ a: '1' }, { a: '2' });
  const given = (body: string, ...suites: string[]) => {
    const runs = suites.map((suite, at) => readJUnit(`${at}.xml`, `<testsuite ${suite}</testsuite>`).run);
    return run(repo, { ...claiming, body, runs });
  };
  const failing = '><testcase name="sums"><failure message="Error in billing"/></testcase>';
  expect(renderText(await given('All tests pass.', failing))).toContain('| FAILED sums - Error in billing\n');
  expect((await given('The billing tests pass.', failing)).claims[0].verdict).toBe('unverified');
  const cut = await given('All tests pass.', '><testcase name="a"/>', 'tests="3"><testcase name="b"/>');
  expect(cut.claims[0].verdict).toBe('unverified');
});
