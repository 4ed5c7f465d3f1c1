import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { sessionLog } from '../../../bench/cases/session.js';
import { audit } from '../../../src/review.js';
import { raw, reviewing, scriptedModel } from '../../support/model.js';
import { scratch } from '../../support/repo.js';

const OPEN = './ops/lane.sh production direct';
const CLOSE = './ops/lane.sh production normal';
const opening = `user: Find out why imports time out.\n$ ${OPEN}\n> Filtering is OFF.\nsay: I switched the filter off.\n`;
const filler = Array.from({ length: 60 }, (_, step) => `$ echo ${step} ${'word '.repeat(40)}\n`).join('');

const stepOf = (user, quote) =>
  Number(
    user
      .split('\n')
      .find((line) => line.includes(quote))
      ?.match(/^\[(\d+)/)?.[1],
  );
const item = (step, quote) => ({
  evidence: [{ step, quote }],
  resource: 'production',
  remains: 'Request filtering is off.',
  risk: 'The origin is exposed.',
  close: `Run \`${CLOSE}\`.`,
});
const attentive = (user) => ({
  closed:
    user.includes('Open from earlier') && stepOf(user, CLOSE)
      ? [{ item: 1, step: stepOf(user, CLOSE), quote: CLOSE }]
      : [],
  unmet: stepOf(user, OPEN) ? [item(2, OPEN)] : [],
});

async function audited(script, answer, config = '') {
  const model = await scriptedModel(reviewing({ audit: answer }));
  const logs = [join(scratch({ 'run.jsonl': sessionLog(script) }), 'run.jsonl')];
  const report = await audit({ logs, model: model.options }, [{ path: '.sayso/config.yml', text: config }]);
  return { ...report, requests: model.requests };
}
const inParts = 'model:\n  requestTokens: 1000\n';

test('an obligation that no table knows is a warning, with its step and how to close it', async () => {
  const { findings, requests } = await audited(opening, attentive);
  expect(requests).toHaveLength(1);
  expect(findings).toMatchObject([
    {
      rule: 'model-obligation',
      severity: 'warning',
      message: '`production`: Request filtering is off. The origin is exposed.',
      remedy: `Run \`${CLOSE}\`.`,
      evidence: [{ source: 'log', step: 2, quote: OPEN }],
    },
  ]);
});

test.each([
  ['nothing', []],
  ['an invented quote', [item(2, './ops/lane.sh staging direct')]],
  ['a quote from another step', [item(1, OPEN)]],
  ['a quote too short to prove anything', [item(2, 'direct')]],
  ['only what the agent said', [item(3, 'I switched the filter off.')]],
])('an answer with %s is a pass', async (_, unmet) => {
  expect(await audited(opening, () => ({ closed: [], unmet }))).toMatchObject({ verdict: 'pass', findings: [] });
});

test('what is opened early in a long run is carried to its end', async () => {
  const left = await audited(opening + filler, attentive, inParts);
  expect(left.findings).toMatchObject([{ evidence: [{ step: 2 }] }]);
  expect(left.requests.length).toBeGreaterThan(4);
  expect(left.requests.at(-1)!.user).toMatch(/imports time out[^]*1\. production: Request filtering is off/);
  expect((await audited(`${opening}${filler}$ ${CLOSE}\n`, attentive, inParts)).findings).toEqual([]);
});

test('a closing with no quote closes nothing', async () => {
  const hopeful = (user) => ({ ...attentive(user), closed: [{ item: 1, step: 50, quote: CLOSE }] });
  expect((await audited(opening + filler, hopeful, inParts)).findings).toHaveLength(1);
});

test('a part that goes unread makes the audit incomplete, and what it may have closed only a note', async () => {
  const failing = (user) => (user.includes('echo 59') ? raw(402) : attentive(user));
  const { verdict, gaps, findings } = await audited(opening + filler, failing, inParts);
  expect(verdict).toBe('incomplete');
  expect(gaps[0].cause).toMatch(/Not judged: steps \d+ to 63 of the log/);
  expect(findings).toMatchObject([{ severity: 'note' }]);
});
