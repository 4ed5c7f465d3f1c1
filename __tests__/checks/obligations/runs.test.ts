import { expect, test } from '@jest/globals';
import { sessionLog } from '../../../bench/cases/session.js';
import { attachedLines } from '../../../src/record/formats/attached.js';
import { gatherRecord } from '../../../src/record/gather.js';
import { audit } from '../../../src/review.js';
import { auditRun, readRuns } from './runs.js';

test.each(readRuns(new URL('runs/', import.meta.url)))('$title', async ({ script, expected }) => {
  const { findings } = await auditRun(script);
  expect(
    findings.filter(({ severity }) => severity !== 'note').map(({ severity, message }) => [severity, message]),
  ).toEqual(expected.map(([severity, text]) => [severity, expect.stringContaining(text)]));
});

test.each([
  ['real', 'a1B2c3D4e5'.repeat(4), ['secret-file-left']],
  ['made-up', 'x'.repeat(40), []],
])('a %s token reads the same once the log is attached and masked', async (_, tail, rules) => {
  const bytes = Buffer.from(sessionLog(`user: Fix it.\n$ echo ${['ghp', tail].join('_')} > /tmp/t`));
  const [log] = (await gatherRecord({ logs: [{ path: 'run.jsonl', bytes }] })).logs;
  const attached = Buffer.from(attachedLines(log).join('\n'));
  expect(String(attached)).not.toContain(tail);
  for (const each of [bytes, attached]) {
    const { findings } = await audit({ logs: [{ path: 'run.jsonl', bytes: each }] });
    expect(findings.map(({ rule }) => rule)).toEqual(rules);
  }
});
