import { expect, test } from '@jest/globals';
import { auditRun, readRuns } from './runs.js';

test.each(readRuns(new URL('runs/', import.meta.url)))('$title', async ({ script, expected }) => {
  const { findings } = await auditRun(script);
  expect(
    findings.filter(({ severity }) => severity !== 'note').map(({ severity, message }) => [severity, message]),
  ).toEqual(expected.map(([severity, text]) => [severity, expect.stringContaining(text)]));
});
