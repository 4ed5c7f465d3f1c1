import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { review } from '../../../../src/review.js';
import { reviewing, scriptedModel } from '../../../support/model.js';
import { makeRepo, scratch } from '../../../support/repo.js';

const FILE = 'app/año dos.py';
const SINK = 'return run("ping " + host, shell=True)';
const old = 'def old(command):\n    return run(command, shell=True)\n';
const { dir } = makeRepo({ [FILE]: old }, { [FILE]: `${old}\n\ndef ping(host):\n    ${SINK}\n` });

const at = (startLine, artifactLocation: any = { uri: FILE }) => ({
  physicalLocation: { artifactLocation, region: { startLine } },
});
const result = (more = {}) => ({
  ruleId: 'shell',
  message: { text: 'A [shell](1) runs.' },
  locations: [at(6)],
  ...more,
});
const sarif = (results, more = {}) =>
  JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'Scan' } }, results, ...more }] });

function scanned(text, model = undefined as any) {
  const scanners = [join(scratch({ 'scan.sarif': text }), 'scan.sarif')];
  return review({ repo: dir, base: 'main', head: 'change', scanners, only: ['claims'], model });
}

test.each([
  ['as it is', sarif([result()])],
  ['twice', sarif([result(), result()])],
  ['after a byte-order mark', `\uFEFF${sarif([result()])}\r\n`],
  ['under a file URI', sarif([result({ locations: [at(6, { uri: `file:///ci/work/${encodeURI(FILE)}` })] })])],
  ['by index', sarif([result({ locations: [at(6, { index: 0 })] })], { artifacts: [{ location: { uri: FILE } }] })],
  ['with no suppression', sarif([result({ suppressions: [] })])],
  ['with a rejected suppression', sarif([result({ suppressions: [{ kind: 'external', status: 'rejected' }] })])],
])('with no model, a warning on a changed symbol is a note: %s', async (_, text) => {
  const { findings, verdict } = await scanned(text);
  expect(verdict).toBe('pass');
  expect(findings).toMatchObject([
    {
      rule: 'scanner-warning',
      severity: 'note',
      message: 'Scan reports `shell` in `ping`: A shell runs.',
      evidence: [{ path: FILE, line: 6, quote: SINK }],
    },
  ]);
});

test.each([
  ['is suppressed', { suppressions: [{ kind: 'inSource' }] }],
  ['is gone since the baseline', { baselineState: 'absent' }],
  ['is a pass', { kind: 'pass' }],
  ['is on code that did not change', { locations: [at(2)] }],
  ['has no place', { locations: [] }],
])('a result that %s is left out', async (_, more) => {
  expect((await scanned(sarif([result(more)]))).findings).toEqual([]);
});

test('a flow through changed code counts, though it ends in old code', async () => {
  const codeFlows = [{ threadFlows: [{ locations: [{ location: at(5) }, { location: at(2) }] }] }];
  const { findings } = await scanned(sarif([result({ locations: [at(2)], codeFlows })]));
  expect(findings).toMatchObject([{ symbol: `${FILE}::ping`, evidence: [{ line: 2 }, { line: 5 }] }]);
});

test('a scan that did not finish is no pass', async () => {
  expect((await scanned(sarif([], { invocations: [{ executionSuccessful: false }] }))).verdict).toBe('incomplete');
});

test.each(['', '{"results": []}'])('%j is refused by name', async (text) => {
  await expect(scanned(text)).rejects.toThrow(/scan\.sarif cannot be read as SARIF/);
});

test.each([
  ['fails', 'scanner-warning-upheld', 'refuted'],
  ['holds', 'scanner-warning', 'unverified'],
])('with a model that says it %s, the warning is a %s', async (verdict, rule, claimVerdict) => {
  const evidence = [{ from: `${FILE}::ping`, quote: SINK }];
  const model = await scriptedModel(
    reviewing({ examine: (task) => task.startsWith('Warning') && { verdict, evidence } }),
  );
  const { findings, claims } = await scanned(sarif([result()]), model.options);
  expect(findings.map(({ rule }) => rule)).toEqual([rule]);
  expect(claims).toMatchObject([{ text: expect.stringContaining('`shell`'), verdict: claimVerdict }]);
});
