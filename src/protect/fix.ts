import { changedFiles, mapChange } from '../change/map.js';
import type { Change } from '../change/types.js';
import { InputError } from '../errors.js';
import { resolveRange, type Range } from '../git/range.js';
import { openWorkingTree } from '../git/working-tree.js';
import { policyFiles } from '../policy/files.js';
import { parsePolicy, type Policy } from '../policy/load.js';

/** The working tree, set against the code before the fix. */
export interface Fix {
  range: Range;
  change: Change;
  /** The working tree's own: the user is at work on it. */
  policy: Policy;
}

/** Why an invariant is not recorded. */
export class Refusal extends InputError {
  constructor(
    message: string,
    remedy: string,
    /** The end of the test's output. */
    readonly output = '',
  ) {
    super(message, remedy);
  }
}

export async function readFix(repo?: string, base?: string): Promise<Fix> {
  const repository = await openWorkingTree(repo);
  const range = await resolveRange(repository, base);
  const [files, rules] = await Promise.all([changedFiles(range), policyFiles(range.head)]);
  return { range, change: await mapChange(range, files), policy: parsePolicy(rules) };
}
