import { describe, expect, test } from '@jest/globals';
import { mergeTestResults, parseShard } from '../../src/checks/boundary/shard.js';
import { check, guarded, raised, rule, run } from '../checks/boundary/support.js';
import { NOTE, note } from '../support/boundary.js';
import { makeRepo } from '../support/repo.js';

test.each([
  ['true already', { 'mode.txt': 'strict' }, guarded, 'pass', ['warning invariant-unproved']],
  ['failing', { 'mode.txt': 'loose' }, { ...guarded, 'mode.txt': 'loose' }, 'fail', ['error invariant-unusable']],
  [
    'leading out of the repository',
    { a: '' },
    { [NOTE]: rule({ files: ['../x'] }) },
    'fail',
    ['error invariant-unusable'],
  ],
  ['empty', { a: '' }, { [NOTE]: '' }, 'incomplete', []],
])('a new invariant that is %s', async (_, base, head, verdict, findings) => {
  const report = await run(makeRepo(base, head));
  expect([report.verdict, raised(report)]).toEqual([verdict, findings]);
});

test.each([
  ['an unrelated change passes', { 'app.py': 'x = 1' }, 'pass'],
  ['breaking a further case is blocked', { 'other.txt': 'loose' }, 'fail'],
  ['editing the protected file is blocked', { 'mode.txt': 'looser' }, 'fail'],
  ['mending the code passes', { 'mode.txt': 'strict' }, 'pass'],
  ['retiring the invariant passes', { [NOTE]: null }, 'pass'],
  ['mending the test passes', { 'tests/mode.sh': check('other.txt') }, 'pass'],
])('when the base branch fails its own test, %s', async (_, head, verdict) => {
  const failing = {
    'mode.txt': 'loose',
    'other.txt': 'strict',
    'tests/mode.sh': check('mode.txt') + check('other.txt'),
  };
  expect((await run(makeRepo({ ...guarded, ...failing }, head))).verdict).toBe(verdict);
});

test('an edit that would block later changes says so', async () => {
  const repo = makeRepo(
    { ...guarded, [NOTE]: rule({ cases: ['mode.txt'] }) },
    { 'tests/mode.sh': 'echo "ok 1 - renamed"\n' },
  );
  const { verdict, findings } = await run(repo);
  expect([verdict, findings[0].message]).toEqual(['pass', expect.stringContaining('its case `mode.txt` did not run')]);
});

test('a branch that started before the fix is judged as it would be merged', async () => {
  const repo = makeRepo({ 'mode.txt': 'loose' }, { 'other.txt': 'new' });
  repo.git('switch', '--quiet', 'main');
  repo.commit(guarded);
  expect((await run(repo)).boundary).toMatchObject([{ status: 'held', detail: expect.stringContaining('Merged') }]);
});

test('a test that fails and then passes is flaky, not held', async () => {
  const flaky = 'if [ -e seen ]; then echo "ok 1 - mode"; else touch seen; echo "not ok 1 - mode"; fi\n';
  const report = await run(makeRepo({ ...guarded, 'tests/mode.sh': flaky }, { a: '' }));
  expect(report).toMatchObject({ verdict: 'incomplete', boundary: [{ status: 'error', flaky: true }] });
  expect(raised(report)).toEqual(['warning invariant-flaky']);
});

test.each([
  ['runs nothing', { [NOTE]: rule({ run: 'true' }) }, 'nothing shows that a test case ran'],
  ['has a failing set-up', { '.sayso/config.yml': 'boundary: { setup: exit 1 }' }, 'set-up command failed'],
  ['restores the protected code', { [NOTE]: rule({ files: ['tests/mode.sh', 'mode.txt'] }) }, 'was not tested'],
])('a test that %s is an error', async (_, base, cause) => {
  const report = await run(makeRepo({ ...guarded, ...base }, { 'mode.txt': 'strict!' }));
  expect(report).toMatchObject({ verdict: 'incomplete', gaps: [{ cause: expect.stringContaining(cause) }] });
});

describe('many tests', () => {
  const shared = { run: 'sh tests/both.sh', files: ['tests/both.sh'] };
  const repo = makeRepo(
    {
      ...guarded,
      a: 'strict',
      b: 'strict',
      'tests/both.sh': check('a') + check('b'),
      '.sayso/invariants/a.yml': note({ ...shared, cases: ['a'] }),
      '.sayso/invariants/b.yml': note({ ...shared, cases: ['b'] }),
      '.sayso/config.yml': `test: ${shared.run}`,
    },
    { 'other.txt': '' },
  );
  const statuses = ({ boundary }) => boundary.map(({ id, status }) => `${id} ${status}`);

  test('shards merge into the whole, and a missing one is incomplete', async () => {
    const progress = [];
    const first = await run(repo, { shard: parseShard('1/2'), onProgress: (line) => progress.push(line) });
    const second = await run(repo, { shard: parseShard('2/2') });
    expect([first.verdict, statuses(first)]).toEqual(['pass', ['a held', 'b held']]);
    expect(progress).toEqual(['head', 'base'].map((side) => `Boundary test on the ${side}: ${shared.run}`));
    const whole = await run(repo, { tests: mergeTestResults([first, second]) });
    expect([whole.verdict, statuses(whole)]).toEqual(['pass', ['a held', 'b held', 'rule held']]);
    expect(whole.runs).toMatchObject([{ outcome: 'passed', passed: 2 }]);
    const { boundary, runs, shard } = first;
    expect((await run(repo, { tests: { boundary, runs, shard } })).verdict).toBe('incomplete');
  });

  test('invariants that share a command are each judged by their own cases', async () => {
    const head = repo.commit({ b: 'loose' });
    expect(statuses(await run(repo, { head, shard: parseShard('1/2') }))).toEqual(['a held', 'b broken']);
  });
});
