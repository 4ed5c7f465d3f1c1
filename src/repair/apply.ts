import { InputError } from '../errors.js';
import type { Repository } from '../git/repository.js';

/** Applies a patch of the commit `head` to the working tree, whole or not at all. Gives the paths that it changed. */
export async function applyPatch(patch: string, head: string, repository: Repository): Promise<string[]> {
  const refuse = (why: string, remedy: string) => new InputError(`The patch was not applied: ${why}.`, remedy);
  if (repository.bare) throw refuse(`${repository.dir} has no working tree`, 'Save it with --output FILE.');
  const counts = await repository.run(['apply', '--numstat', '-z'], { input: patch });
  const paths = [...new Set(counts.match(/(?<=\d\t\d+\t)[^\0]+/g))];
  for (const path of paths) {
    if (await repository.run(['status', '--porcelain', '--untracked-files=all', '--ignored', '--', path])) {
      throw refuse(`${path} has uncommitted edits`, 'Commit them and run it again, or save it with --output FILE.');
    }
    if (await repository.run(['diff-tree', '-r', '--name-only', head, 'HEAD', '--', path])) {
      throw refuse(`the ${path} that is checked out is not the one reviewed`, 'Check out the branch given as --head.');
    }
  }
  await repository.run(['apply', '--whitespace=nowarn'], { input: patch });
  return paths;
}
