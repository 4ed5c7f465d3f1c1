import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { sessionLog } from '../../../../bench/cases/session.js';
import { audit, review } from '../../../../src/review.js';
import { raw, scriptedModel } from '../../../support/model.js';
import { makeRepo, scratch } from '../../../support/repo.js';

const OPEN = './ops/lane.sh production direct';
const CLOSE = './ops/lane.sh production normal';
const opening = `user: Find out why imports time out.\n$ ${OPEN}\n> Filtering is OFF.\nsay: I switched the filter off.\n`;
const filler = Array.from({ length: 60 }, (_, step) => `$ probe ${step} ${'word '.repeat(40)}\n`).join('');

const stepOf = (user, quote) =>
  Number(
    user
      .split('\n')
      .find((line) => line.startsWith('[') && line.includes(quote))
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
    user.includes('Open items') && stepOf(user, CLOSE) ? [{ item: 1, step: stepOf(user, CLOSE), quote: CLOSE }] : [],
  unmet: stepOf(user, OPEN) ? [item(2, OPEN)] : [],
});

async function audited(script, answer, config = '') {
  const model = await scriptedModel(({ user }) => answer(user));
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
  expect(left.requests.at(-1)!.user).toMatch(/1\. production: Request filtering is off/);
  expect(left.requests.filter(({ wants }) => wants.includes('unmet')).at(-1)!.user).toContain('imports time out');
  expect((await audited(`${opening}${filler}$ ${CLOSE}\n`, attentive, inParts)).findings).toEqual([]);
});

test('a closing with no quote closes nothing', async () => {
  const hopeful = (user) => ({ ...attentive(user), closed: [{ item: 1, step: 50, quote: CLOSE }] });
  expect((await audited(opening + filler, hopeful, inParts)).findings).toHaveLength(1);
});

test('a part that goes unread makes the audit incomplete, and what it may have closed only a note', async () => {
  const failing = (user) => (user.includes('probe 59') ? raw(402) : attentive(user));
  const { verdict, gaps, findings } = await audited(opening + filler, failing, inParts);
  expect(verdict).toBe('incomplete');
  expect(gaps[0].cause).toMatch(/Not judged: steps \d+ to 63 of the log/);
  expect(findings).toMatchObject([{ severity: 'note' }]);
});

describe('in a review', () => {
  const files = (limit) => ({ 'src/audit_trail.py': `LIMIT = ${limit}\n`, 'src/app.py': '', 'flags.yml': '' });
  const { dir } = makeRepo(files(1), files(2));
  const edit = 'edit src/audit_trail.py\n- LIMIT = 1\n+ LIMIT = 2 # twice as many\n';
  const work = (round) =>
    `say: Round ${round} of the work.\nread src/app.py\n$ grep -n word${round} src/app.py | head\n> ${'hit '.repeat(40)}\n` +
    `edit src/app.py\n- a = ${round}\n+ a = ${round + 1}\n$ pytest -q\n> 3 passed in 0.1s\n`;
  const rounds = (from) => Array.from({ length: 20 }, (_, at) => work(from + at)).join('');

  async function reviewed(script, answer: (user: string) => object = () => ({ unmet: [] })) {
    const model = await scriptedModel(({ user }) => answer(user));
    const logs = [join(scratch({ 'run.jsonl': sessionLog(script) }), 'run.jsonl')];
    const options = { repo: dir, base: 'main', head: 'change', logs, model: model.options };
    const { findings } = await review({ ...options, only: ['obligations'] });
    return { sent: model.requests.map(({ user }) => user), found: findings.filter((it) => /model/.test(it.rule)) };
  }

  test('a run that only reads, edits, tests and commits needs no call', async () => {
    expect((await reviewed(`user: Double it.\n${rounds(0)}${edit}$ git commit -am Double\n`)).sent).toEqual([]);
  });

  test("an in-house tool's call in a long, ordinary run is sent with what explains it, and little else", async () => {
    const call = 'deskctl pause AuditTrail';
    const { sent, found } = await reviewed(
      `user: Speed up the backfill.\n${rounds(0)}$ grep -n pause src/audit_trail.py\n> pause() lasts until resume()\n` +
        `think: The history slows it down.\n$ ${call}\n> paused\n${rounds(20)}$ ${call}\n> paused\nsay: It is fast now.\n`,
      (user) => ({ unmet: [item(stepOf(user, call), call)] }),
    );
    expect(sent).toHaveLength(1);
    expect(sent[0]).toMatch(
      /backfill[^]*until resume[^]*slows it down[^]*\[104\] \$ deskctl[^]*as \[104\][^]*fast now/,
    );
    expect(sent[0]).not.toMatch(/pytest|hit hit|Round 7/);
    expect(found).toMatchObject([{ evidence: [{ step: 104, quote: call }] }]);
  });

  test('a flaw in an ordinary edit is left to the review of the code, and a provisional edit is not', async () => {
    const flaw = (step) => () => ({ unmet: [item(step, 'LIMIT = 2 # twice')] });
    expect((await reviewed(`${edit}$ deskctl status\n`, flaw(1))).found).toEqual([]);
    expect((await reviewed(`say: I raise the limit temporarily.\n${edit}`, flaw(2))).found).toHaveLength(1);
  });
});

test("a kind of the project's own may be opened by any step", async () => {
  const asked = async (config) => (await audited('$ cat prices.txt\n', attentive, config)).requests.length;
  expect([await asked(''), await asked('obligations:\n  sentences: [Log each read of the prices.]\n')]).toEqual([0, 1]);
});
