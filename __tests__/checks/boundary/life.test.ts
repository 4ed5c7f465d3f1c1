import { describe, expect, test } from '@jest/globals';
import { mergeTestResults, parseShard } from '../../../src/checks/boundary/shard.js';
import { review } from '../../../src/review.js';
import { NOTE, note } from '../../support/boundary.js';
import { makeRepo } from '../../support/repo.js';

const check = (file: string) =>
  `if grep -q strict ${file}; then echo "ok 1 - ${file}"; else echo "not ok 1 - ${file}"; fi\n`;
const rule = (fields = {}) =>
  note({ protects: ['mode.txt'], run: 'sh tests/mode.sh', files: ['tests/mode.sh'], ...fields });
const guarded = { 'mode.txt': 'strict', 'tests/mode.sh': check('mode.txt'), [NOTE]: rule() };

const run = ({ dir }, options = {}) =>
  review({ repo: dir, base: 'main', head: 'change', only: ['boundary'], ...options });
const raised = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);

test('with no invariant, the status says that nothing is protected', async () => {
  const { checks } = await run(makeRepo({ a: '1' }, { a: '2' }));
  expect(checks.boundary).toEqual({ status: 'skipped', reason: expect.stringContaining('Nothing is protected yet') });
});

test.each([
  ['proved', { 'mode.txt': 'loose' }, guarded, 'pass', ['note invariant-added']],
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
  ['an unrelated change is blocked', { 'app.py': 'x = 1' }, 'fail'],
  ['mending the code passes', { 'mode.txt': 'strict' }, 'pass'],
  ['retiring the invariant alone passes', { [NOTE]: null }, 'pass'],
  ['mending the test alone passes', { 'tests/mode.sh': check('tests/mode.sh') }, 'pass'],
  ['mending the config alone passes', { '.sayso/config.yml': 'boundary: { network: true }' }, 'pass'],
  ['retiring it along with code is blocked', { [NOTE]: null, 'app.py': 'x = 1' }, 'fail'],
])('when the base branch fails its own test, %s', async (_, head, verdict) => {
  expect((await run(makeRepo({ ...guarded, 'mode.txt': 'loose' }, head))).verdict).toBe(verdict);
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
  ['skips everything', { 'tests/mode.sh': 'echo "ok 1 - mode # SKIP no database"\n' }, 'skipped'],
  ['leaves out a recorded case', { [NOTE]: rule({ cases: ['mode.txt', 'other'] }) }, 'its case `other` did not run'],
  ['needs a missing program', { [NOTE]: rule({ run: 'no-such-runner' }) }, 'could not run'],
  ['has a failing set-up', { '.sayso/config.yml': 'boundary: { setup: exit 1 }' }, 'set-up command failed'],
  ['restores the protected code', { [NOTE]: rule({ files: ['tests/mode.sh', 'mode.txt'] }) }, 'was not tested'],
])('a test that %s is an error', async (_, base, cause) => {
  const report = await run(makeRepo({ ...guarded, ...base }, { 'mode.txt': 'strict!' }));
  expect(report).toMatchObject({ verdict: 'incomplete', gaps: [{ cause: expect.stringContaining(cause) }] });
});

test('a flood of output is cut, and its secrets are masked', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const noisy = `yes | head -c 1000000; echo ${token}\n${check('mode.txt')}`;
  const [{ status, output }] = (await run(makeRepo({ ...guarded, 'tests/mode.sh': noisy }, { 'mode.txt': '' })))
    .boundary;
  expect([status, output.length < 7000, output.includes(token)]).toEqual(['broken', true, false]);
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
      '.sayso/config.yml': 'test: echo "3 passed in 0.1s"',
    },
    { 'other.txt': '' },
  );
  const statuses = ({ boundary }) => boundary.map(({ id, status }) => `${id} ${status}`);

  test('shards merge into the whole, and a missing one is incomplete', async () => {
    const progress = [];
    const first = await run(repo, { shard: parseShard('1/2'), onProgress: (line) => progress.push(line) });
    const second = await run(repo, { shard: parseShard('2/2') });
    expect([first.verdict, statuses(first), progress.length]).toEqual(['pass', ['a held', 'b held'], 1]);
    const whole = await run(repo, { tests: mergeTestResults([first, second]) });
    expect([whole.verdict, statuses(whole)]).toEqual(['pass', ['a held', 'b held', 'rule held']]);
    expect(whole.runs).toMatchObject([{ outcome: 'passed', passed: 3 }]);
    const { boundary, runs, shard } = first;
    expect((await run(repo, { tests: { boundary, runs, shard } })).verdict).toBe('incomplete');
  });

  test('invariants that share a command are each judged by their own cases', async () => {
    const head = repo.commit({ b: 'loose' });
    expect(statuses(await run(repo, { head, shard: parseShard('1/2') }))).toEqual(['a held', 'b broken']);
  });

  test.each(['0/2', '3/2', '2', 'a/b'])('%s is no shard', (text) => {
    expect(() => parseShard(text)).toThrow('is not a shard');
  });
});

describe('with results handed over', () => {
  const held = { id: 'rule', status: 'held', invariant: '', reason: '', command: '', detail: 'Ended.', output: '' };
  const source = 'def safe(name):\n    parts = name.split("/")\n    return ".." not in parts\n';
  const base = { 'app.py': source, [NOTE]: rule({ protects: ['app.py::safe'] }) };
  const handing = (repo, ...boundary) => run(repo, { tests: { boundary, runs: [] } });

  test('the worst result counts, and one marked as proposed does not', async () => {
    const repo = makeRepo(base, { a: '' });
    expect((await handing(repo, held, { ...held, status: 'broken' })).verdict).toBe('fail');
    expect((await handing(repo, { ...held, proposed: true })).verdict).toBe('incomplete');
  });

  test.each([
    ['renamed', { 'app.py': source.replace('safe', 'is_safe') }, 'is now `app.py::is_safe`'],
    ['moved', { 'app.py': 'from names import safe\n', 'names.py': source }, 'is now `names.py::safe`'],
    ['removed', { 'app.py': 'X = 1\n' }, 'this change removes'],
  ])('a protected symbol that is %s gets a warning', async (_, head, words) => {
    const { findings, notices } = await handing(makeRepo(base, head), held);
    expect(findings).toMatchObject([{ rule: 'protected-symbol-gone', message: expect.stringContaining(words) }]);
    expect(notices).toContain('The change touches code protected by `rule`.');
  });
});

test('a new guard with a test gets the command that protects it, and one without does not', async () => {
  const base = { 'app.py': 'def read(name):\n    return open(name)\n' };
  const fix = {
    'app.py': 'def read(name):\n    if ".." in name:\n        raise ValueError(name)\n    return open(name)\n',
  };
  const tests = { 'tests/test_app.py': 'def test_dots():\n    with raises(ValueError):\n        read("..")\n' };
  const [{ snippet }] = (await run(makeRepo(base, { ...fix, ...tests }))).findings;
  expect(snippet).toContain(
    "--protects app.py::read \\\n  --file tests/test_app.py \\\n  --run 'python3 -m pytest -q tests/test_app.py'",
  );
  expect((await run(makeRepo(base, fix))).findings).toEqual([]);
});
