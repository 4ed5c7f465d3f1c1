import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { landedChanges } from '../../src/git/history.js';
import { commitsIn, resolveRange } from '../../src/git/range.js';
import { Repository } from '../../src/git/repository.js';
import { makeRepo, scratch } from '../support/repo.js';

const rangeOf = async (dir: string, base?: string, head?: string) =>
  resolveRange(await Repository.open(dir), base, head);

test('the change starts at the merge base, and the rules come from the tip of the base branch', async () => {
  const repo = makeRepo({ a: 'old' }, { b: 'new' }, 'Add b\n\nBecause.');
  repo.git('switch', '--quiet', 'main');
  repo.commit({ a: 'later' });
  const range = await rangeOf(repo.dir, undefined, 'change');
  expect(await Promise.all([range.mergeBase.read('a'), range.base.read('a'), range.head.read('b')])).toEqual([
    'old',
    'later',
    'new',
  ]);
  expect((await commitsIn(range)).map(({ message }) => message)).toEqual(['Add b\n\nBecause.']);
});

test('the working tree is read with its untracked files, and left as it was', async () => {
  const repo = makeRepo({ 'sub/a': 'old', '.gitignore': 'ignored' });
  repo.write({ 'sub/a': 'new', fresh: 'x', ignored: 'x' });
  const before = repo.git('status', '--porcelain');
  const range = await rangeOf(`${repo.dir}/sub`);
  expect(await range.head.list()).toEqual(['.gitignore', 'fresh', 'sub/a']);
  expect(await range.head.read('sub/a')).toBe('new');
  expect(await commitsIn(range)).toEqual([]);
  expect(repo.git('status', '--porcelain')).toBe(before);
});

test('a tree follows no link or `..`, and reads odd names side by side', async () => {
  const repo = makeRepo({ '-rf': 'dash', 'págos/web hook.py': '\ufeffaccents', 'a\nb': 'break', empty: '' });
  symlinkSync('/etc/hostname', `${repo.dir}/link`);
  repo.commit({});
  const { head } = await rangeOf(repo.dir);
  const paths = ['-rf', 'missing', 'págos/web hook.py', 'págos', '../x', 'págos/../-rf', 'link', 'empty', 'a\nb'];
  expect(await Promise.all(paths.map((path) => head.read(path)))).toEqual([
    'dash',
    undefined,
    'accents',
    undefined,
    undefined,
    undefined,
    '/etc/hostname',
    '',
    'break',
  ]);
});

test('an empty word is in no file, also in a bare repository', async () => {
  const bare = scratch();
  makeRepo({ a: 'pay' }).git('clone', '--quiet', '--bare', '.', bare);
  const { head } = await rangeOf(bare);
  expect([await head.filesWith(['']), await head.filesWith(['', 'pay'])]).toEqual([[], ['a']]);
});

test('a shallow clone names fetch-depth', async () => {
  const [origin, clone] = [makeRepo({ a: '1' }, { a: '2' }), scratch()];
  origin.git('clone', '--quiet', '--depth=1', '--no-single-branch', `file://${origin.dir}`, clone);
  await expect(rangeOf(clone, 'origin/main')).rejects.toMatchObject({
    remedy: expect.stringContaining('fetch-depth: 0'),
  });
});

test('a ref that looks like an option is only a ref', async () => {
  await expect(rangeOf(makeRepo({ a: '1' }).dir, '--all')).rejects.toThrow('"--all" is not a commit');
});

test('a merged branch is one change, or each of its commits is', async () => {
  const repo = makeRepo({ a: '1' }, { a: '2' }, 'First');
  const tip = repo.commit({ a: '3' }, 'Second');
  repo.git('switch', '--quiet', 'main');
  repo.git('merge', '--no-ff', 'change', '-m', 'Merge\n\nThe description');
  const repository = await Repository.open(repo.dir);
  expect(await landedChanges(repository, 'main', 9, false)).toMatchObject([{ head: tip, body: 'The description\n' }]);
  expect((await landedChanges(repository, 'main', 9, true)).map(({ subject }) => subject)).toEqual(['Second', 'First']);
});

test('blobs of any size, missing ones and folders keep their order through the one reader', async () => {
  const texts = { empty: '', large: 'line\n'.repeat(100_000), 'in/header': 'abc blob 3\n', small: 'x' };
  const { head } = await rangeOf(makeRepo(texts).dir);
  const read = await Promise.all(['empty', 'large', 'gone', 'in', 'in/header', 'small'].map((path) => head.read(path)));
  expect(read).toEqual(['', texts.large, undefined, undefined, texts['in/header'], 'x']);
});

test('a change of more than 10,000 commits is refused', async () => {
  const repo = makeRepo({ a: '1' });
  const commit = 'commit refs/heads/long\ncommitter t <t@example.com> 0 +0000\ndata 1\nx\n';
  const input = `${commit}from main\n${commit.repeat(10_000)}`;
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, input });
  await expect(commitsIn(await rangeOf(repo.dir, 'main', 'long'))).rejects.toThrow('over 10000 commits');
  expect(await commitsIn(await rangeOf(repo.dir, 'main', 'long^'))).toHaveLength(10_000);
});
