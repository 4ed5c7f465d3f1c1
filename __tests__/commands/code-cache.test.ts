import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { sayso } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';

function reviewer(caches: string, CI = '') {
  const { dir } = makeRepo({ 'a.py': 'def f():\n    return 1\n' }, { 'a.py': 'def f():\n    return 2\n' });
  return () =>
    sayso(['review', '--base', 'main', '--format', 'json'], { cwd: dir, env: { XDG_CACHE_HOME: caches, CI } });
}

test('compiled code is kept, is accepted by the next run, and is replaced if it is damaged', async () => {
  const caches = scratch();
  const review = reviewer(caches);
  const first = await review();
  const file = join(caches, 'sayso-code', readdirSync(join(caches, 'sayso-code'))[0]);
  const { ino } = statSync(file);
  expect(await review()).toEqual(first);
  expect(statSync(file).ino).toBe(ino);

  writeFileSync(file, 'damaged');
  expect(await review()).toEqual(first);
  expect(statSync(file).size).toBeGreaterThan(100_000);
});

test('CI keeps none', async () => {
  const caches = scratch();
  expect(await reviewer(caches, 'true')()).toMatchObject({ status: 0 });
  expect(readdirSync(caches)).toEqual([]);
});

test('a cache folder that cannot be made is no fault', async () => {
  const blocked = join(scratch(), 'a-file');
  writeFileSync(blocked, '');
  expect(await reviewer(blocked)()).toMatchObject({ status: 0, stderr: '' });
});
