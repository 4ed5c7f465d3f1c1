import { planChecks } from '../../../../effects/runners/plan.js';
import type { Words } from '../../../../effects/runners/types.js';
import type { Edit, Run } from './history.js';
import type { Question } from './question.js';

/** Tools and the files that they check. A run of one family says nothing of another's code. */
const FAMILIES: [tool: RegExp, file: RegExp][] = [
  [/^(pytest|unittest|manage\.py|tox|nox|mypy|pyright|ruff|flake8|pylint)\b/, /\.pyi?$/],
  [/^(npm|pnpm|yarn|bun|node|jest|vitest|mocha|playwright|tsc|eslint)\b/, /\.([cm]?[jt]sx?|vue|svelte)$/],
  [/^(go|gotestsum|golangci-lint)\b/, /\.go$/],
  [/^cargo\b/, /\.rs$/],
  [/^(rspec|rails|rake|rubocop)\b/, /\.rb$/],
  [/^(mvnw?|gradlew?)\b/, /\.(java|kts?)$/],
  [/^dotnet\b/, /\.cs$/],
  [/^(phpunit|pest|artisan|composer|phpstan)\b/, /\.php$/],
];
const familyOf = (tool: string) => FAMILIES.find(([pattern]) => pattern.test(tool));

export function inOtherFamilies(one: string, other: string): boolean {
  const [first, second] = [familyOf(one), familyOf(other)];
  return first !== undefined && second !== undefined && first !== second;
}

export function canAffect({ path, role }: Edit, { tool, check }: Run): boolean {
  const [ofTool, ofFile] = [familyOf(tool), FAMILIES.find(([, file]) => file.test(path))];
  return !(ofTool && ofFile && ofTool !== ofFile) && (role === 'source' || (role === 'test' && check !== 'build'));
}

const plain = (text: string) => text.toLowerCase().replace(/[^a-z\d]+/g, '');

/** Whether a line names the target, whatever its case and punctuation. */
export function mentions(lines: string[], target: string): boolean {
  const wanted = plain(target.replace(/\.\w{1,4}$/, ''));
  return wanted.length > 1 && lines.some((line) => plain(line).includes(wanted));
}

export const isWhole = ({ paths, names, excluded }: Run) => paths.length + names.length + excluded.length === 0;

export const hasFailedTests = ({ failures, tallies }: Run) =>
  failures.length > 0 || tallies.some(({ failed }) => failed > 0);

/** Whether the run's own command singles the target out. */
const selects = (run: Run, target: string) =>
  mentions([run.tool, run.folder, ...run.paths, ...run.names], target) ||
  (/^(e2e|end.to.end|browser)$/i.test(target) && /^(playwright|cypress)/.test(run.tool));

/** Suites that a plain run usually leaves out. */
export const SEPARATE_SUITE = /e2e|end.to.end|integration|browser|smoke|system|acceptance|playwright|cypress|bench/i;

function includes(run: Run, target: string): boolean {
  if (selects(run, target) || mentions(run.failures, target)) return true;
  if (run.paths.some((path) => mentions([target], path)) && run.names.length === 0) return true;
  if (SEPARATE_SUITE.test(target)) return mentions([run.step.command ?? '', run.step.output], target);
  return run.paths.length + run.names.length === 0 || mentions([run.step.output], target);
}

/** `./mvnw verify` is `mvn verify`, and `ruff check` is `ruff`. */
const plainTool = (tool: string) =>
  tool.replace(/^(mvn|gradle)w| \+\S+| (?<=(ruff|vitest|stan) )(check|run|analy[sz]e)$/g, '$1');

/** Whether the run is of this tool, or of a task that says that it started this tool. */
function isRunOf(tool: string, { tool: own, implied, task, check, step }: Run): boolean {
  if (implied || plainTool(own) === plainTool(tool)) return !implied;
  const isOfCheck = task && check === planChecks(tool.split(' ') as Words)?.[0]?.check;
  return isOfCheck && ` ${step.output} `.replace(/[\n/]/g, ' ').includes(` ${tool} `);
}

/** The runs that bear on the claim, in order. */
export function relevantRuns({ check, tool, targets, statement }: Question, all: Run[]): Run[] {
  const covering = all.filter((run) => targets.length === 0 || targets.some((target) => includes(run, target)));
  const ofCheck = covering.filter(
    (run) =>
      run.check === check &&
      !(/\bunit\b/i.test(statement.text) && !SEPARATE_SUITE.test(statement.text) && isSeparate(run)),
  );
  if (tool === undefined) return ofCheck;
  const named = covering.filter((run) => isRunOf(tool, run));
  // One suite goes by several commands, but each linter has its own opinion.
  const alike = ofCheck.filter(
    (run) =>
      check === 'tests' &&
      !inOtherFamilies(run.tool, tool) &&
      SEPARATE_SUITE.test(run.tool) === SEPARATE_SUITE.test(tool),
  );
  if (named.length > 0) return covering.filter((run) => named.includes(run) || (alike.includes(run) && isWhole(run)));
  return ofCheck.filter(
    (run) => alike.includes(run) || (run.result === 'passed' && (run.task || familyOf(tool) === undefined)),
  );
}

const isSeparate = ({ tool, paths, names }: Run) => SEPARATE_SUITE.test([tool, ...paths, ...names].join(' '));

/** Whether a failed run failed in the part that the claim is about. */
export const failedOn = (run: Run, targets: string[]) =>
  targets.length === 0 ||
  targets.some(
    (target) =>
      mentions(run.failures, target) ||
      (selects(run, target) && (run.paths.length <= targets.length || run.result === 'not-started')),
  );
