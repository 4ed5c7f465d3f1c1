import { chmodSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../errors.js';
import type { Tree } from '../git/tree.js';
import { submodulesOf } from './submodules.js';

/**
 * Writes a commit's files to `dir`, as a repository of its own that borrows the objects: tests may call git, and
 * must not find the user's git config, which can hold a token. Gives the folders of objects that it borrows, its own first.
 */
export async function checkOut(tree: Tree, dir: string): Promise<string[]> {
  const { repository, commit } = tree;
  const objects = resolve(realpathSync(repository.dir), await repository.run(['rev-parse', '--git-path', 'objects']));
  write(dir, '.git/HEAD', `${commit}\n`);
  write(dir, '.git/objects/info/alternates', `${objects}\n`);
  mkdirSync(join(dir, '.git/refs'));
  const settings = ['core.sparseCheckout', 'core.splitIndex', 'core.autocrlf', 'core.bare', 'submodule.recurse'];
  await repository.run([...settings.flatMap((name) => ['-c', `${name}=false`]), 'read-tree', '--reset', '-u', commit], {
    env: { GIT_DIR: repository.gitDir, GIT_WORK_TREE: dir, GIT_INDEX_FILE: join(dir, '.git/index') },
  });
  const inner = (await submodulesOf(tree)).map(([path, pinned]) => checkOut(pinned, join(dir, path)));
  return [objects, ...(await Promise.all(inner)).flat()];
}

/** Makes these files in `dir` what they are in `tree`, byte for byte. Those that it lacks are removed. */
export async function restore(dir: string, tree: Tree, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const [listing, contents] = await Promise.all([
    tree.repository.run(['ls-tree', '-z', '--full-tree', tree.commit, '--', ...paths]),
    Promise.all(paths.map((path) => tree.bytes(path))),
  ]);
  const modes = new Map(listing.split('\0').map((line) => [line.slice(line.indexOf('\t') + 1), line.slice(0, 6)]));
  for (const path of paths) vacate(dir, path);
  for (const [index, path] of paths.entries()) {
    const content = contents[index];
    if (!content) continue;
    if (modes.get(path) === '120000') symlinkSync(content, vacate(dir, path));
    else chmodSync(write(dir, path, content), modes.get(path) === '100755' ? 0o755 : 0o644);
  }
}

/** A file that was executable stays so. */
export function write(dir: string, path: string, content: string | Uint8Array): string {
  const replaced = existsSync(join(dir, path)) && lstatSync(join(dir, path));
  const target = vacate(dir, path);
  writeFileSync(target, content, { mode: replaced && replaced.isFile() ? replaced.mode : 0o644 });
  return target;
}

/** Clears a place inside `dir` and returns it. A link on the way there is replaced by a folder, never followed. */
export function vacate(dir: string, path: string): string {
  const parts = path.split('/');
  if (parts.some((part) => ['', '.', '..'].includes(part))) {
    throw new InputError(`"${path}" is not a path inside the repository.`, 'Write it from the top, without `..`.');
  }
  let place = dir;
  for (const part of parts.slice(0, -1)) {
    place = join(place, part);
    if (lstatSync(place, { throwIfNoEntry: false })?.isDirectory()) continue;
    rmSync(place, { force: true });
    mkdirSync(place);
  }
  rmSync(join(dir, path), { recursive: true, force: true });
  return join(dir, path);
}
