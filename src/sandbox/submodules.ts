import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '../git/repository.js';
import { Tree } from '../git/tree.js';

/** The commits that a tree pins, by path. A submodule that is not checked out, or lacks the commit, is left out. */
export async function submodulesOf(tree: Tree): Promise<[path: string, pinned: Tree][]> {
  const { repository, commit } = tree;
  if ((await tree.read('.gitmodules')) === undefined) return [];
  const listing = await repository.run(['ls-tree', '-r', '-z', '--full-tree', commit]);
  const links = [...listing.matchAll(/(?<=^|\0)160000 commit (\w+)\t([^\0]+)/g)];
  const found = links.map(async ([, pinned = '', path = '']): Promise<[string, Tree][]> => {
    if (!existsSync(join(repository.dir, path, '.git'))) return [];
    const inner = await Repository.open(join(repository.dir, path));
    return (await inner.commitOf(pinned)) ? [[path, new Tree(inner, pinned)]] : [];
  });
  return (await Promise.all(found)).flat();
}
