import { chmodSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { roleOf } from '../../src/change/roles.js';
import { makeRepo } from '../support/repo.js';
import { changeIn, changeOf } from './support.js';

const guarded = 'def f(x):\n    check(x)\n    return x\n';
const bare = 'def f(x):\n    return x\n';
const summary = ({ symbols }) => symbols.map(({ change, current }) => `${change} ${current.id}`);
const each = (paths: string[], text: string) => Object.fromEntries(paths.map((path) => [path, text]));

test('odd names are kept whole', async () => {
  const paths = [
    'págos/web hook.py',
    '-rf.py',
    '[id]/*.py',
    'a"b\\c.py',
    'tab\there.py',
    ':(top)x.py',
    'a\ndiff --git b.py',
  ];
  const change = await changeOf(each(paths, guarded), each(paths, bare));
  expect(summary(change).sort()).toEqual(paths.map((path) => `modified ${path}::f`).sort());
  for (const { hunks } of change.files) expect(hunks[0].removed).toEqual([{ line: 2, text: '    check(x)' }]);
});

test('no setting, attribute, mark or NUL byte hides a change', async () => {
  const { dir, git } = makeRepo(
    { 'a.py': guarded, 'b.py': guarded, 'c.txt': 'one\n' },
    {
      'a.py': bare,
      'b.py': `${bare}# @generated \0\n`,
      'c.txt': 'two\n',
      '.gitattributes': '* -diff\nb.py diff=hide\n',
    },
  );
  const plain = await changeIn(dir);
  const settings = [
    'diff.external=false',
    'diff.hide.textconv=true',
    'diff.noprefix=true',
    'diff.context=9',
    'color.diff=always',
  ];
  for (const setting of [...settings, 'diff.renames=copies', 'grep.lineNumber=true'])
    git('config', ...setting.split('='));
  const change = await changeIn(dir);
  expect(change.files).toEqual(plain.files);
  expect(change.files.map(({ content, hunks }) => [content, hunks.length > 0])).toEqual(Array(4).fill(['text', true]));
  expect(summary(change)).toEqual(expect.arrayContaining(['modified a.py::f', 'modified b.py::f']));
});

test('renames, deletions, binaries, links, submodules and modes', async () => {
  const repo = makeRepo(
    { 'old/a.py': guarded, 'gone.py': 'def g(): pass\n', 'link.py': 'def h(): pass\n', 'run.sh': 'r() { :; }\n' },
    { old: null, 'new/a.py': guarded, 'gone.py': null, 'link.py': null, 'logo.png': Buffer.from([137, 0, 10, 1]) },
  );
  symlinkSync('new/a.py', `${repo.dir}/link.py`);
  chmodSync(`${repo.dir}/run.sh`, 0o755);
  repo.git('add', '--all');
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
  repo.git('commit', '--quiet', '--message', 'More');
  const change = await changeIn(repo.dir);
  expect(change.files.map((it) => `${it.status} ${it.content} ${it.oldPath} ${it.path}`)).toEqual([
    'removed text gone.py gone.py',
    'added submodule lib lib',
    'modified symlink link.py link.py',
    'added binary logo.png logo.png',
    'renamed text old/a.py new/a.py',
    'modified text run.sh run.sh',
  ]);
  expect(summary(change)).toEqual(
    expect.arrayContaining(['removed gone.py::g', 'removed link.py::h', 'moved new/a.py::f']),
  );
});

test('line endings and byte-order marks are no change', async () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const change = await changeOf(
    { 'a.py': guarded, 'b.py': windows(guarded) },
    { 'a.py': windows(guarded), 'b.py': windows(bare) },
  );
  expect(summary(change)).toEqual(['modified b.py::f']);
  expect(change.files.map(({ hunks }) => hunks.flatMap((it) => it.removed))).toEqual([
    [],
    [{ line: 2, text: '    check(x)' }],
  ]);
});

test('a change that only the base branch made is left out', async () => {
  const { dir, git, commit } = makeRepo({ 'a.py': guarded, 'b.py': guarded }, { 'a.py': bare });
  git('switch', '--quiet', 'main');
  commit({ 'b.py': bare });
  expect(summary(await changeIn(dir, 'main', 'change'))).toEqual(['modified a.py::f']);
});

test('a minified bundle is mapped by hunk, with a notice', async () => {
  const bundle = (n: number) => `function f(){return ${n}}`.repeat(12_000);
  const change = await changeOf({ 'app.js': bundle(1) }, { 'app.js': bundle(2) });
  expect(summary(change)).toEqual(['modified app.js::(file)']);
  expect(change.notices()).toEqual(['`app.js` is minified, so it is mapped by hunk and not by function.']);
});

test('a diff past the limit is refused', async () => {
  const line = `${'x'.repeat(2 ** 20)}\n`;
  await expect(changeOf({ a: '' }, { 'big.txt': line.repeat(65) })).rejects.toThrow('over the limit of 64 MB');
});

test('the hunks turn the old text into the new, even when its lines look like a diff', async () => {
  const line = fc.constantFrom(
    '',
    'a',
    'é',
    '-- a/x',
    '++ b/x',
    '@@ -1 +1 @@',
    'diff --git a b',
    '\\ No newline',
    'index 1..2',
  );
  const pairs = fc.sample(fc.tuple(fc.array(line), fc.array(line)), { seed: 1, numRuns: 100 });
  const side = (at: number) =>
    Object.fromEntries(pairs.map((it, n) => [`f${n}.txt`, it[at].map((text) => `${text}\n`).join('')]));
  const { files } = await changeOf(side(0), side(1));
  expect(files.length).toBeGreaterThan(90);
  for (const { path, hunks } of files) {
    const [before, after] = pairs[parseInt(path.slice(1))];
    const lines = before.filter((_, at) => !hunks.some(({ removed }) => removed.some(({ line }) => line === at + 1)));
    for (const { line, text } of hunks.flatMap(({ added }) => added)) lines.splice(line - 1, 0, text);
    expect(lines).toEqual(after);
  }
});

test.each([
  ['source', 'src/contest.py src/latest/a.go docs/conf.py App.vue notice.go Contests/A.cs'],
  ['test', 'a_test.go test_a.py a.spec.ts ATest.java spec/a_spec.rb tests/data.json App.Tests/A.cs'],
  ['docs', 'README.md LICENSE docs/a.png guide.rst'],
  ['config', 'package.json .github/workflows/a.yml Dockerfile requirements-dev.txt go.mod jest.config.js'],
  ['other', 'logo.png data.csv'],
])('the role %s', (role, paths) => {
  expect(paths.split(' ').filter((path) => roleOf(path) !== role)).toEqual([]);
});
