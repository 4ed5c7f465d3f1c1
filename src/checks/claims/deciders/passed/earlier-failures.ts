import type { History, Run } from './history.js';
import { inOtherFamilies, isWhole, mentions } from './relevance.js';

const SKIP_MARK =
  /\b(mark\.(skip|xfail)|unittest\.skip|(it|test|describe)\.skip|x(it|describe)\b|t\.Skip|markTestSkipped)|@(Disabled|Ignore)\b|#\[ignore|\bSkip *=/;
const OPERATORS = /^(not|and|or|Name|FullyQualifiedName|tests?)$/;

const leavesOut = (excluded: string, { failures }: Run) =>
  excluded
    .split(/::|[^\w./-]+/)
    .filter((word) => word.length > 2 && !OPERATORS.test(word))
    .some((word) => mentions(failures, word));

/** A failure that a passing run got round: by deselecting what failed, or after it was marked as skipped. */
export function dodgedFailure(run: Run, runs: Run[], { edits }: History): { failed: Run; how: string } | undefined {
  const earlier = runs.filter(({ at, tool }) => at < run.at && !inOtherFamilies(tool, run.tool));
  const failed = earlier.findLast(({ result }) => result === 'failed');
  if (
    !failed ||
    earlier.some((it) => it.at > failed.at && it.result === 'passed' && isWhole(it) && !sameSkips(it, run))
  )
    return undefined;
  const between = edits.filter(({ at }) => at > failed.at && at < run.at);
  const unexplained = between.length === 0 && failed.failures.length === 0 && failed.excluded.length === 0;
  const excluded = run.excluded.find((it) => unexplained || leavesOut(it, failed));
  const retried = earlier.some((it) => it.at > failed.at && it.result === 'passed' && it.excluded.length === 0);
  if (excluded && !retried) return { failed, how: `with \`${excluded}\` left out` };
  const marked = between.find(({ path, effect }) =>
    effect.step.files?.some(
      ({ action, added = '', removed = '' }) =>
        action === 'edit' && SKIP_MARK.test(added) && !SKIP_MARK.test(removed) && namesFailure(added, path, failed),
    ),
  );
  return marked && { failed, how: `after a failing test in \`${marked.path}\` was marked as skipped` };
}

const sameSkips = (one: Run, other: Run) =>
  other.tallies.some(({ skipped }) => skipped > 0 && one.tallies.some((tally) => tally.skipped === skipped));

function namesFailure(added: string, path: string, { failures }: Run): boolean {
  const names = added.match(/\b[tT]est\w{3,}|(?<=\(['"`])[^'"`\n]{6,100}|(?<=(void|fn|fun) )\w+/g) ?? [];
  return (
    (names.length > 0 && names.some((name) => mentions(failures, name))) ||
    (!/\b(def|func|fn|void) /.test(added) && mentions(failures, path))
  );
}

/** A failure on the final code that no later run can have overruled, since they ran other tests. */
export function standingFailure(answers: Run[]): { failed: Run; otherSuite: boolean } | undefined {
  for (const failed of answers.filter(
    ({ result, check, failures }) => result === 'failed' && check === 'tests' && failures.length > 0,
  )) {
    const later = answers.filter(({ at, result }) => at > failed.at && result === 'passed');
    if (later.every(({ tool }) => inOtherFamilies(tool, failed.tool))) return { failed, otherSuite: true };
    const overrules = ({ paths, names, tool }: Run) =>
      !inOtherFamilies(tool, failed.tool) &&
      (paths.length + names.length === 0 ||
        [...paths, ...names].some(
          (part) =>
            [...failed.paths, ...failed.names].includes(part) ||
            part.split(/::|\|/).some((it) => mentions(failed.failures, it)),
        ));
    if (!later.some(overrules)) return { failed, otherSuite: false };
  }
  return undefined;
}
