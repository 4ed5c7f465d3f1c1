import { isWithin } from '../../../../effects/paths.js';
import type { History, Run } from './history.js';
import type { Question } from './question.js';
import { inOtherFamilies, isWhole, mentions, SEPARATE_SUITE } from './relevance.js';

const SKIP_MARK =
  /\b(mark\.(skip|xfail)|unittest\.skip|(it|test|describe)\.skip|x(it|describe)\b|t\.Skip|markTestSkipped)|@(Disabled|Ignore)\b|#\[ignore|\bSkip *=/;
const OPERATORS = /^(not|and|or|Name|FullyQualifiedName|tests?)$/;

const leavesOut = (excluded: string, { failures }: Run) =>
  excluded
    .split(/::|[^\w./-]+/)
    .filter((word) => word.length > 2 && !OPERATORS.test(word))
    .some((word) => mentions(failures, word));

/** A failure that a passing run got round: by deselecting what failed, or after it was marked as skipped. */
export function dodgedFailure(
  { scope, statement }: Question,
  run: Run,
  runs: Run[],
  { edits }: History,
): { failed: Run; how: string } | undefined {
  const earlier = runs.filter(({ at, tool }) => at < run.at && !inOtherFamilies(tool, run.tool));
  const failed = earlier.findLast(({ result }) => result === 'failed');
  if (
    !failed ||
    earlier.some((it) => it.at > failed.at && it.result === 'passed' && isWhole(it) && !sameSkips(it, run))
  )
    return undefined;
  const between = edits.filter(({ at }) => at > failed.at && at < run.at);
  const isOfUnits = /\bunit\b/i.test(statement.text);
  if (isOfUnits && run.excluded.some((it) => SEPARATE_SUITE.test(it))) return undefined;
  // A mark such as `slow` does not show which tests it covers, but nothing else has changed.
  const unexplained = between.length === 0 && (failed.failures.length === 0 || (scope === 'all' && !isOfUnits));
  const excluded = run.excluded.find((it) => (unexplained && !failed.excluded.includes(it)) || leavesOut(it, failed));
  const retried = earlier.some((it) => it.at > failed.at && it.result === 'passed' && it.excluded.length === 0);
  if (excluded && !retried) return { failed, how: `with \`${excluded}\` left out` };
  if (between.every(({ path }) => /\.(log|txt|out)$/.test(path)) && ranFewer(run, failed))
    return { failed, how: 'with fewer tests, on the same code' };
  const marked = between.find(({ path, effect }) =>
    effect.step.files?.some(
      ({ action, added = '', removed = '' }) =>
        action === 'edit' &&
        ((SKIP_MARK.test(added) && !SKIP_MARK.test(removed) && namesFailure(added, path, failed)) ||
          ignoresFailure(added, removed, failed)),
    ),
  );
  return marked && { failed, how: `after a failing test in \`${marked.path}\` was marked as skipped` };
}

/** A runner's settings were edited to leave out the file or the test that failed. */
const ignoresFailure = (added: string, removed: string, { failures }: Run) =>
  /--(deselect|ignore)|IgnorePatterns|\b(collect_ignore|exclude|testIgnore)\b/.test(added) &&
  (added.match(/[\w./-]+/g) ?? []).some(
    (word) => /\w[/._]\w/.test(word) && !removed.includes(word) && mentions(failures, word),
  );

/** Both runs were of the whole suite by their commands, yet the one that passed counts fewer tests. */
function ranFewer(run: Run, failed: Run): boolean {
  const [[now], [then]] = [run.tallies, failed.tallies];
  const isComparable = [run, failed].every(
    (it) => isWhole(it) && it.tallies.length === 1 && it.tool === run.tool && it.folder === run.folder,
  );
  const isCounted = /fail/i.test(failed.summary ?? '') && !/^(cargo|dotnet|mvn)/.test(run.tool);
  return isComparable && isCounted && now!.passed <= then!.passed && then!.failed > 0;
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

/** They ran in packages side by side. */
const areApart = (one: Run, other: Run) =>
  one.on === other.on && !isWithin(one.folder, other.folder) && !isWithin(other.folder, one.folder);

/** A failure on the final code that no later run can have overruled, since they ran other tests. */
export function standingFailure(answers: Run[]): { failed: Run; otherSuite: boolean } | undefined {
  for (const failed of answers.filter(({ result, check }) => result === 'failed' && check === 'tests')) {
    const later = answers.filter(({ at, result }) => at > failed.at && result === 'passed');
    const isSure = failed.failures.length > 0 || failed.tallies.some((tally) => tally.failed > 0);
    if (isSure && later.every(({ tool }) => inOtherFamilies(tool, failed.tool))) return { failed, otherSuite: true };
    if (isSure && !failed.mixed && later.every((run) => areApart(run, failed))) return { failed, otherSuite: false };
    if (failed.failures.length === 0) continue;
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
