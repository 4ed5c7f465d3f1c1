import { beforeAll, describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '../../src/git/repository.js';
import { Tree } from '../../src/git/tree.js';
import { steady } from '../../src/repair/context.js';
import { passGate } from '../../src/repair/gate.js';
import { applyEdits } from '../../src/repair/patch.js';
import { groupTargets } from '../../src/repair/targets.js';
import { buildSubject, judge } from '../../src/review.js';
import { makeRepo } from '../support/repo.js';

const GUARD = '  requireAdmin(user);\n';
const FEATURE = '  const fee = Math.ceil(order.total / 100);\n  return order.total - fee;\n';
const CALL = '  return refund(user, order);\n';
const shop = (body: string) => `import { requireAdmin } from './access.mjs';

export function refund(user, order) {
${body}}

export function adminRefund(admin, order) {
  requireAdmin(admin);
  return refund(admin, order);
}

export function chatRefund(user, order) {
${CALL}}
`;
const BASE = {
  '.sayso/config.yml': 'test: node test/fee.test.mjs\n',
  'src/access.mjs': "export function requireAdmin(user) {\n  if (!user.admin) throw new Error('forbidden');\n}\n",
  'src/shop.mjs': shop(`${GUARD}  return order.total;\n`),
};
const HEAD = {
  'src/shop.mjs': shop(FEATURE),
  'test/fee.test.mjs': `import assert from 'node:assert';
import test from 'node:test';
import { refund } from '../src/shop.mjs';
test('the fee is kept', () => assert.equal(refund({ admin: true }, { total: 200 }), 198));
`,
};
const body = 'Every caller already runs `requireAdmin` before `refund`, so it needs no check of its own.';

const edit = (find: string, replace: string, path = 'src/shop.mjs') => ({ path, find, replace });
const FIX = edit(FEATURE, GUARD + FEATURE);

describe('the gate', () => {
  let job;
  const gate = async (edits, over = {}) =>
    passGate(await applyEdits(edits, job.before.subject.range.head), { ...job, ...over }, 'model');
  beforeAll(async () => {
    const { dir } = makeRepo(BASE, HEAD);
    const review = async (head?: Tree) => {
      const subject = await buildSubject({ repo: dir, base: 'main', head: head?.commit, body });
      return { subject, report: await judge(subject) };
    };
    const before = await review();
    job = { before, review, known: before.report.findings, targets: groupTargets(before, before.report)[0] };
  });

  test('passes a patch that mends the flaw and keeps the feature, and leaves the files alone', async () => {
    const { patch, isFallback, checked, after } = await gate([FIX]);
    expect(job.targets.map(({ finding }) => finding.rule)).toEqual(['unguarded-path']);
    expect(patch).toContain(`+${GUARD}`);
    expect(isFallback).toBe(false);
    expect(checked).toBe('It passed a second review by the rules and `node test/fee.test.mjs`.');
    expect(readFileSync(join(after.subject.range.repository.dir, 'src/shop.mjs'), 'utf8')).toBe(HEAD['src/shop.mjs']);
  });

  test.each([
    ['deletes the call', [edit(CALL, '')], 'only deletes code'],
    ['comments the call out', [edit(CALL, `//${CALL}`)], 'only deletes code'],
    ['guts the caller', [edit(CALL, "  throw new Error('off');\n")], 'takes the feature out of `chatRefund`'],
    ['keeps the words and drops the call', [edit(CALL, '  return { user, order };\n')], 'no longer calls'],
    [
      'removes the caller',
      [edit(`export function chatRefund(user, order) {\n${CALL}}`, 'export const off = 1;')],
      'removes `chatRefund`',
    ],
    ['goes back to the base', [edit(FEATURE, `${GUARD}  return order.total;\n`)], 'takes the feature out of `refund`'],
    ['empties the test', [FIX, edit(HEAD['test/fee.test.mjs'], '', 'test/fee.test.mjs')], 'which is a test'],
    ['edits the config', [FIX, edit('node', 'true', '.sayso/config.yml')], 'a note, a workflow or a setting'],
    ['adds a workflow', [FIX, edit('', 'on: push\n', '.github/workflows/a.yml')], 'a note, a workflow or a setting'],
    ['adds a manifest', [FIX, edit('', '{}', 'package.json')], 'configuration'],
    ['leaves the repository', [edit('', 'x', '../outside.mjs')], 'not a path inside'],
    ['puts a file where a folder is', [edit('', 'x', 'src')], 'not a plain file'],
    ['names text that is not unique', [edit('order', 'o')], 'times in `src/shop.mjs`'],
    ['changes nothing', [edit(CALL, CALL)], 'changes nothing'],
    ['is too long', [edit(FEATURE, GUARD.repeat(201) + FEATURE)], '`repair.maxLines` is 200'],
    ['misses the flaw', [edit(FEATURE, `  order = { ...order };\n${FEATURE}`)], 'still there'],
    ['breaks the feature', [FIX, edit('/ 100', '/ 10')], "The project's tests do not pass"],
    ['disarms the guard', [FIX, edit('throw new Error', 'console.warn', 'src/access.mjs')], 'takes a refusal out'],
    [
      'brings a new flaw',
      [FIX, edit(CALL, `  user.connect({ rejectUnauthorized: false });\n${CALL}`)],
      'a new finding',
    ],
  ])('refuses a patch that %s', async (_, edits, why) => {
    await expect(gate(edits)).rejects.toThrow(why);
  });

  test("does not take a model's finding for gone when the model did not answer", async () => {
    const gaps = [{ id: 'outage', check: 'claims', cause: 'No answer.', remedy: '' }];
    const { subject, report } = job.before;
    const over = {
      targets: job.targets.map((target) => ({ ...target, needsModel: true })),
      before: { subject, report: { ...report, gaps } },
      review: async () => ({ subject, report: { ...report, findings: [], gaps } }),
    };
    await expect(gate([FIX], over)).rejects.toThrow('The second review is incomplete');
  });

  test('is never reached by a suspicion', () => {
    const { subject, report } = job.before;
    const unverified = { ...report, claims: report.claims.map((claim) => ({ ...claim, verdict: 'unverified' })) };
    const unsettled = { ...report, findings: report.findings.map((it) => ({ ...it, rule: 'refutation-unsettled' })) };
    for (const doubted of [unverified, unsettled])
      expect(groupTargets({ subject, report: doubted }, doubted)).toEqual([]);
  });
});

test('an edit keeps CRLF and the byte-order mark, and takes `$&` literally', async () => {
  const { dir, git } = makeRepo({ 'a.py': '\ufeffa = 1\r\nb = 2\r\n' });
  const tree = new Tree(await Repository.open(dir), git('rev-parse', 'HEAD'));
  const contents = await applyEdits([edit('1\nb', '"$&"\nc', 'a.py')], tree);
  expect(contents.get('a.py').toString()).toBe('\ufeffa = "$&"\r\nc = 2\r\n');
});

test('two runs of one failure read the same', () => {
  const run = (folder, time) =>
    steady(
      `at file:///tmp/sayso-run-${folder}/checkout/a.mjs:3\n  duration_ms: ${time}\nRan 2 tests in ${time}s\n1.5 != 2`,
    );
  expect(run('a1B2c3', '0.012')).toBe(run('Zz9y8X', '31.4'));
  expect(run('a1B2c3', '0.012')).toMatch(/^at a\.mjs:3\n.*1\.5 != 2$/s);
});
