import { isWithin } from '../../../../effects/paths.js';
import type { Run } from './history.js';
import { hasFailedTests, inOtherFamilies, mentions } from './relevance.js';

/** Folders that hold samples, or the same code once more. */
const NO_PACKAGE = /(^|\/)(\.|(out|te?mp|debug|release|base|main|old|fixtures?|examples?|testdata)\b)|build/i;

/** They ran in packages side by side. */
const areSiblings = (one: Run, other: Run) =>
  one.on === other.on &&
  !isWithin(one.folder, other.folder) &&
  !isWithin(other.folder, one.folder) &&
  [one, other].every(({ folder, paths }) => !NO_PACKAGE.test(folder) && !paths.join().includes('..'));

/** An option such as `--last-failed` does not show which tests it runs. */
const mayOverrule = ({ paths, names, tool }: Run, failed: Run) =>
  !inOtherFamilies(tool, failed.tool) &&
  (paths.length + names.length === 0 ||
    [...paths, ...names].some(
      (part) =>
        /^--?(lf|last-failed|only-?failures|short)$/i.test(part) ||
        [...failed.paths, ...failed.names].includes(part) ||
        part.split(/::|\|/).some((it) => mentions(failed.failures, it)),
    ));

/** A failure on the final code that no later run can have overruled, since they ran another suite, package or part. */
export function standingFailure(answers: Run[]): { failed: Run; passedIn: 'suite' | 'package' | 'part' } | undefined {
  for (const failed of answers.filter(
    (run) => run.result === 'failed' && run.check === 'tests' && hasFailedTests(run),
  )) {
    const later = answers.filter(({ at, result }) => at > failed.at && result === 'passed');
    if (later.every(({ tool }) => inOtherFamilies(tool, failed.tool))) return { failed, passedIn: 'suite' };
    if (!failed.mixed && later.every((run) => areSiblings(run, failed))) return { failed, passedIn: 'package' };
    if (failed.failures.length > 0 && !later.some((run) => mayOverrule(run, failed)))
      return { failed, passedIn: 'part' };
  }
  return undefined;
}
