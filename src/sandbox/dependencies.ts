import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { Repository } from '../git/repository.js';
import { vacate } from './checkout.js';

/** What package managers and editable installs leave in a working tree. */
const INSTALLED = /(^|\/)(node_modules|vendor|\.bundle|[^/]+\.egg-info|_version\.py|(Cargo|Gemfile)\.lock)$/;
/** Tools write here, so the checkout gets its own. */
const CACHES = /^\.(cache|vite|vite-temp|vitest|tmp)$/;

export const isInside = (folder: string, path: string): boolean => !/^\.\.(\/|$)/.test(relative(folder, path));

/** The installed dependencies in the user's working tree, as paths from its top. */
export async function installedIn(repository: Repository, named: string[]): Promise<string[]> {
  if (repository.bare) return [];
  const others = ['ls-files', '-z', '--others', '--directory', '--exclude-standard'];
  const [untracked, ignored] = await Promise.all([repository.run(others), repository.run([...others, '--ignored'])]);
  const has = (...parts: string[]) => existsSync(join(repository.dir, ...parts));
  const found = `${untracked}${ignored}`
    .split('\0')
    .map((path) => path.replace(/\/$/, '').replace(/(^|\/)node_modules\/.*/s, '$1node_modules'))
    .filter((path) => path && (INSTALLED.test(path) || has(path, 'pyvenv.cfg')));
  const extra = named.filter((path) => !isAbsolute(path)).map((path) => relative('.', path));
  const all = [...new Set([...found, ...extra])].filter((path) => has(path));
  return all.filter((path) => !all.some((outer) => path.startsWith(`${outer}/`)));
}

/** Makes an installed file or folder of the working tree `from` usable in the checkout `to`, without copying a folder. */
export function lend(path: string, from: string, to: string): void {
  const source = join(from, path);
  if (statSync(source).isDirectory()) mirror(source, vacate(to, path));
  else if (!existsSync(join(to, path))) copyFileSync(source, vacate(to, path));

  function mirror(folder: string, target: string): void {
    mkdirSync(target);
    for (const name of readdirSync(folder).filter((name) => !CACHES.test(name))) {
      const entry = join(folder, name);
      const stats = lstatSync(entry);
      const holdsLinks = basename(folder) === 'node_modules' && (name.startsWith('@') || name === '.bin');
      if (holdsLinks && stats.isDirectory()) mirror(entry, join(target, name));
      else symlinkSync(stats.isSymbolicLink() ? retarget(entry) : entry, join(target, name));
    }
  }

  /** A workspace package is a link into the repository, and must lead to the code under test. */
  function retarget(link: string): string {
    const target = resolve(dirname(link), readlinkSync(link));
    return isInside(from, target) ? join(to, relative(from, target)) : link;
  }
}
