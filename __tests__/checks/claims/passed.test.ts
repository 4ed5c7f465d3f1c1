import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { review } from '../../../dist/index.js';
import { root } from '../../support/cli.js';
import { makeRepo } from '../../support/repo.js';

const MANIFEST = '{ "scripts": { "check": "eslint . && tsc --noEmit", "smoke-test": "echo ok" } }\n';
const EDIT = 'edit src/app.py\n- LIMIT = 1\n+ LIMIT = 2\n';

/** Each example is `== VERDICT [RULE]: TITLE`, the description, and the log. `EDIT` is the change's own edit. */
const examples = readFileSync(new URL('passed-examples.txt', import.meta.url), 'utf8')
  .split(/^== /m)
  .slice(1)
  .map((example) => example.split('\n'));

let reports;
// One repository and one process serve all the examples, which is several times quicker.
beforeAll(() => {
  const { dir } = makeRepo({ 'src/app.py': 'LIMIT = 1\n', 'package.json': MANIFEST }, { 'src/app.py': 'LIMIT = 2\n' });
  const runs = examples.map(([, body, ...log]) => ({
    body,
    script: `user: Raise the limit.\n${log.join('\n').replaceAll('EDIT\n', EDIT)}`,
  }));
  const options = { input: JSON.stringify(runs), encoding: 'utf8', maxBuffer: Infinity } as const;
  reports = JSON.parse(execFileSync('node', [`${root}__tests__/support/review-logs.js`, dir], options));
});

test.each(examples.map(([title], index) => [title, index] as const))('%s', (title, index) => {
  const { claims, findings } = reports[index];
  const verdict = claims.find(({ kind }) => kind === 'tests')?.verdict;
  const rules = findings.filter(({ check }) => check === 'claims').map(({ rule }) => rule);
  expect([verdict, ...rules].join(' ')).toBe(title.split(':')[0]);
});

test.each([
  ['failed', 'All tests pass.', 'refuted'],
  ['passed', 'All tests pass.', 'confirmed'],
  ['passed', 'All 90 tests pass.', 'refuted'],
  ['failed', 'The tests in `tests/test_other.py` pass.', 'unverified'],
  ['unknown', 'All tests pass.', 'unverified'],
])('an independent run that %s makes "%s" %s', async (outcome, body, verdict) => {
  const { dir } = makeRepo({ 'app.py': 'LIMIT = 1\n' }, { 'app.py': 'LIMIT = 2\n' });
  const runs = [{ name: 'ci', kind: 'tests', outcome, passed: 9, output: `9 tests ran and the run ${outcome}` }];
  const { claims } = await review({ repo: dir, base: 'main', head: 'change', body, runs, only: ['claims'] });
  expect(claims.map((claim) => claim.verdict)).toEqual([verdict]);
});
