import { InputError } from '../../errors.js';
import type { Repository } from '../../git/repository.js';
import { readBranchRules, type BranchRules } from '../../github/branch-rules.js';
import { explain } from '../../github/client.js';
import { githubOf } from '../../github/local.js';
import { contexts } from '../../github/statuses.js';
import { note, ok, warning, type Diagnosis } from './diagnosis.js';

/** The App as which every workflow on github.com posts. */
const ACTIONS_APP = 15368;

/** `name` starts the names of the statuses. */
export async function examineBranch(repository: Repository, name?: string): Promise<Diagnosis[]> {
  try {
    const { github } = await githubOf(repository);
    return diagnose(await readBranchRules(github), name);
  } catch (error) {
    if (error instanceof InputError) return [note(`Not checked. ${error.message}`, error.remedy)];
    const { cause } = explain(error, 'metadata: read');
    return [note(`Not checked: ${cause}.`, 'For a private repository, run `gh auth login` or set GH_TOKEN.')];
  }
}

function diagnose({ branch, required, codeOwnerReview, workflowsLocked }: BranchRules, name?: string): Diagnosis[] {
  const rules = contexts(name).map((wanted) => [wanted, required.filter(({ context }) => context === wanted)] as const);
  const missing = rules.flatMap(([context, found]) => (found.length === 0 ? context : []));
  const isPinned = rules.every(([, found]) => found.some(({ app }) => app && app > 0 && app !== ACTIONS_APP));
  const statuses =
    missing.length > 0
      ? [warning(`${branch} does not require ${missing.join(' or ')}.`, 'Require both in Settings > Rules > Rulesets.')]
      : isPinned
        ? [ok(`${branch} requires both statuses, from an App of your own.`)]
        : [
            ok(`${branch} requires both statuses.`),
            note('Any workflow can set them.', 'Post as an App of your own, and name it as their source.'),
          ];
  const review = codeOwnerReview
    ? ok("A code owner's review is required.")
    : workflowsLocked
      ? ok('A ruleset guards the workflows.')
      : codeOwnerReview === undefined
        ? note("Only an administrator can see whether a code owner's review is required.")
        : warning("No code owner's review is required, so CODEOWNERS binds nobody.", 'Require it in the ruleset.');
  return [...statuses, review];
}
