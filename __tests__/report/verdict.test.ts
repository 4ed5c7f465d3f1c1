import { expect, test } from '@jest/globals';
import { exitStatus } from '../../src/report/verdict.js';
import { makeFinding, makeReport } from '../support/report.js';

const accepted = { by: 'maintainer', reason: 'Known.' };
const error = makeFinding();
const gap = { id: 'g', check: 'claims', cause: 'The model did not answer.', remedy: 'Try again.' };

test.each([
  ['a warning', [makeFinding({ severity: 'warning' })], [], 'pass', 0],
  ['an error', [error], [], 'fail', 1],
  ['a gap', [], [gap], 'incomplete', 2],
  ['an error, and a gap in another check', [error], [gap], 'fail', 1],
  ['an error, and a gap in the same check', [error], [{ ...gap, check: error.check }], 'fail', 1],
  ['an accepted error, and a gap', [{ ...error, accepted }], [gap], 'incomplete', 2],
  ['an accepted error, and an accepted gap', [{ ...error, accepted }], [{ ...gap, accepted }], 'pass', 0],
])('the verdict on %s', (_, findings, gaps, verdict, status) => {
  const report = makeReport({ findings, gaps });
  expect([report.verdict, exitStatus(report)]).toEqual([verdict, status]);
});
