import { describe, expect, test } from '@jest/globals';
import { proposeInvariant } from '../../../src/checks/boundary/proposal.js';
import { parseShard } from '../../../src/checks/boundary/shard.js';
import { readFix } from '../../../src/protect/fix.js';
import { renderText } from '../../../src/render/text.js';
import { NOTE } from '../../support/boundary.js';
import { makeRepo } from '../../support/repo.js';
import { guarded, raised, rule, run } from './support.js';

test('with no invariant, the status says that nothing is protected', async () => {
  const report = await run(makeRepo({ a: '1' }, { a: '2' }));
  expect(renderText(report)).toContain('Passed\nNothing is protected yet');
  expect(report.checks.boundary).toEqual({
    status: 'skipped',
    reason: expect.stringContaining('Nothing is protected yet'),
  });
});

test('an invariant is proved by the change that adds it, and blocks the one that undoes it with its test', async () => {
  const repo = makeRepo({ 'mode.txt': 'loose' }, guarded);
  expect(raised(await run(repo))).toEqual(['note invariant-added']);
  const base = repo.git('rev-parse', 'HEAD');
  repo.commit({ 'mode.txt': 'loose', 'tests/mode.sh': 'echo "ok 1 - mode.txt"\n' });
  expect(raised(await run(repo, { base }))).toEqual(['error invariant-broken', 'warning invariant-edited']);
});

test.each(['0/2', '3/2', '2', 'a/b'])('%s is no shard', (text) => {
  expect(() => parseShard(text)).toThrow('is not a shard');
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

  describe('that the base branch fails too', () => {
    const repo = makeRepo(base);
    const plain = repo.git('rev-parse', 'HEAD');
    const networked = repo.commit({ '.sayso/config.yml': 'boundary: { network: true }' });
    const inherited = { ...held, status: 'broken', failsOnBase: true, inherited: true };
    const unrun = { ...held, status: 'error', failsOnBase: true };
    test.each([
      ['other code', { 'other.py': 'x = 1' }, inherited, 'pass', plain],
      ['the protected file', { 'app.py': `${source}x = 1` }, inherited, 'fail', plain],
      ['what is installed', { 'requirements.txt': 'names==1' }, inherited, 'fail', plain],
      ['a migration, with a database that both runs share', { 'drop.sql': '' }, inherited, 'fail', networked],
      ['other code, where the test cannot run', { 'other.py': 'x = 1' }, unrun, 'incomplete', plain],
      ['the note alone, where the test cannot run', { [NOTE]: null }, unrun, 'pass', plain],
      ['the note and the protected file', { [NOTE]: null, 'app.py': `${source}x = 1` }, inherited, 'fail', plain],
    ])('a change to %s', async (_, files, result, verdict, from) => {
      repo.git('switch', '--quiet', '--detach', from);
      const report = await run(repo, { base: from, head: repo.commit(files), tests: { boundary: [result], runs: [] } });
      expect(report.verdict).toBe(verdict);
      expect(raised(report).includes('warning invariant-broken-on-base')).toBe(verdict === 'pass');
    });
  });

  describe('of a test file that holds other tests too', () => {
    const tests = 'def helper():\n    return 1\n\ndef test_limit():\n    assert 2\n\ndef test_dots():\n    assert 3\n';
    const own = rule({ files: ['tests/test_app.py'], cases: ['test_dots'], otherCases: false });
    const repo = makeRepo({ 'tests/test_app.py': tests, [NOTE]: own });
    test.each([
      ['another test', '2', 'note'],
      ['its own case', '3', 'warning'],
      ['a helper', '1', 'warning'],
    ])('an edit of %s', async (_, digit, severity) => {
      repo.git('switch', '--quiet', '--detach', 'main');
      const head = repo.commit({ 'tests/test_app.py': tests.replace(digit, '9') });
      expect(raised(await run(repo, { head, tests: { boundary: [held], runs: [] } }))).toEqual([
        `${severity} invariant-edited`,
      ]);
    });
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

test('a fix to a method proposes the method, though its test names only the class', async () => {
  const source = (n: number) => `class Token:\n    size = ${n}\n\n    def _check(self):\n        return ${n}\n`;
  const { dir } = makeRepo(
    { 'app.py': source(1) },
    { 'app.py': source(2), 'test_app.py': 'def test_a():\n    Token()\n' },
  );
  expect(await proposeInvariant((await readFix(dir)).change)).toMatchObject({
    id: 'check',
    protects: ['app.py::Token._check'],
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
