import type { Tree } from '../../git/tree.js';
import type { Invariant } from '../../policy/invariant.js';
import { protectedPlace } from '../../policy/protects.js';
import { withSandbox, type Sandbox } from '../../sandbox/sandbox.js';
import type { SandboxSettings } from '../../sandbox/types.js';
import { Checkpoints } from './cases/checkpoints.js';
import { declaredTests, isCalled, isDeclaredIn, isRowIn } from './cases/declared.js';
import { gatherCases } from './cases/gather.js';
import { runWithReports } from './cases/reports.js';
import { buildFor } from './command.js';
import { launcherOf, pathsIn, testFiles, withInlineTests } from './files.js';
import { judge, outputEnd, type Observation, type Outcome } from './outcome.js';

/** Some invariants' tests from one commit, run against the code of another. */
export interface Trial {
  code: Tree;
  tests: Tree;
  invariants: Invariant[];
  settings: SandboxSettings;
  /** Further files to take from `tests`, or to remove if it lacks them. */
  alsoRestore?: string[];
  /** Runs a failed test again, to tell a flaky one. */
  retry?: boolean;
  onRun?: (command: string) => void;
}

export interface TrialOutcome extends Outcome {
  /** The note's `cases` are all that count, so no other run has to show which there are. */
  settled?: boolean;
  /** The same run, judged as if the note named the cases `expected`, and the `excused` were not its own. */
  judgedAgain?: (terms: { expected: string[]; excused?: string[] }) => Outcome;
}

/** Invariants that share a command share its run. */
export async function runTrial(trial: Trial): Promise<Map<Invariant, TrialOutcome>> {
  const { code, invariants, settings } = trial;
  const outcomes = new Map<Invariant, TrialOutcome>();
  if (invariants.length === 0) return outcomes;
  await withSandbox(code, settings, async (sandbox) => {
    await placeTests(sandbox, trial, invariants);
    const failure = await sandbox.setUp();
    for (const command of new Set(invariants.map(({ run }) => run))) {
      const sharing = invariants.filter(({ run }) => run === command);
      if (failure) {
        const detail = `The set-up command ${failure.timedOut ? 'did not end in time' : 'failed'}.`;
        for (const one of sharing)
          outcomes.set(one, { status: 'error', detail, output: outputEnd(failure.output), cases: [] });
        continue;
      }
      trial.onRun?.(command);
      const build = buildFor(command);
      if (build) await sandbox.run(build, settings.timeout);
      const first = await runShared(sandbox, trial, sharing);
      const failed = [...first].filter(([, { status, suspect }]) => status === 'broken' || suspect);
      const second = trial.retry && failed.length > 0 ? await runShared(sandbox, trial, sharing) : undefined;
      for (const [invariant, outcome] of first) outcomes.set(invariant, outcome);
      for (const [invariant, outcome] of failed.filter(([one]) => second?.get(one)?.status === 'held')) {
        const detail = `The test is flaky: it failed and then passed on the same code. ${outcome.detail}`;
        outcomes.set(invariant, { status: 'error', flaky: true, detail, output: outcome.output, cases: outcome.cases });
      }
    }
  });
  return outcomes;
}

async function runShared(sandbox: Sandbox, trial: Trial, sharing: Invariant[]): Promise<Map<Invariant, TrialOutcome>> {
  const run = await observe(sandbox, trial, sharing);
  const judged = sharing.map(async (invariant): Promise<[Invariant, TrialOutcome]> => {
    const texts = await textsOf(await testFiles(invariant, trial.tests), trial.tests);
    const hidden = await hiddenCode(invariant, texts, trial.code);
    if (hidden) {
      const detail = `\`${hidden}\` is both the protected code and a test file, so the change to it was not tested.`;
      return [invariant, { status: 'error', detail, output: '', cases: [] }];
    }
    const source = [...texts.values()].join('\n');
    const records = ({ cases }: Invariant, name: string) => cases.some((wanted) => isCalled(name, wanted));
    // A title's fixed words say too little to pick a case out of a whole suite.
    const runsItsFiles = pathsIn(invariant.run).some((path) => texts.has(path));
    const declares = (name: string) => isDeclaredIn(source, name) || (runsItsFiles && isRowIn(source, name));
    const isOwn = (name: string) =>
      invariant.cases.length === 0 ||
      records(invariant, name) ||
      (invariant.otherCases && declares(name) && !sharing.some((other) => records(other, name)));
    const outcome = judge(run, invariant.cases, isOwn);
    const proper = outcome.cases.filter(({ witness }) => !witness);
    const isFixed = (name: string) => records(invariant, name) && !name.endsWith(']') && !isRowIn(source, name);
    const recordsAll = proper.length === declaredTests(source) && proper.every(({ name }) => isFixed(name));
    const settled = invariant.cases.length > 0 && (!invariant.otherCases || recordsAll);
    const judgedAgain: TrialOutcome['judgedAgain'] = ({ expected, excused = [] }) =>
      judge(run, expected, (name) => isOwn(name) && !excused.includes(name));
    return [invariant, { ...outcome, settled, judgedAgain }];
  });
  return new Map(await Promise.all(judged));
}

async function observe(sandbox: Sandbox, trial: Trial, sharing: Invariant[]): Promise<Observation> {
  const launcher = await launcherOf(sharing[0]!, trial.tests);
  const checkpoints = new Checkpoints(launcher);
  // Placed afresh for each run, since an earlier one had the chance to edit them.
  for (const [path, text] of await placeTests(sandbox, trial, sharing)) {
    const marked = checkpoints.mark(path, text);
    if (marked) sandbox.write(path, marked);
  }
  const timeout = Math.max(...sharing.map((invariant) => invariant.timeout));
  const { cases: reported, ...execution } = await runWithReports(sandbox, sharing[0]!.run, timeout);
  const { output, cases: reached, forged } = checkpoints.read(execution.output);
  const cases = forged ? reported : gatherCases(output, reported, reached);
  const local = (text: string) => text.replaceAll(`${sandbox.dir}/`, '');
  return {
    ...execution,
    timeout,
    output: local(output),
    cases: cases.map((test) => ({ ...test, name: local(test.name), message: test.message && local(test.message) })),
    reported: reported.length > 0,
  };
}

/** Puts the invariants' test files in the checkout, and gives their texts. */
async function placeTests(sandbox: Sandbox, { code, tests, alsoRestore = [] }: Trial, invariants: Invariant[]) {
  const inTree = async (tree: Tree) => (await Promise.all(invariants.map((one) => testFiles(one, tree)))).flat();
  const [wanted, present] = await Promise.all([inTree(tests), inTree(code)]);
  await sandbox.restore(tests, [...new Set([...wanted, ...present, ...alsoRestore])]);
  const texts = await textsOf(wanted, tests);
  for (const [path, text] of texts) {
    const spliced = path.endsWith('.rs') && withInlineTests(path, (await code.read(path)) ?? '', text);
    if (spliced && !/(^|\/)tests\//.test(path)) sandbox.write(path, spliced);
  }
  return texts;
}

async function textsOf(paths: string[], tree: Tree): Promise<Map<string, string>> {
  return new Map(await Promise.all(paths.map(async (path) => [path, (await tree.read(path)) ?? ''] as const)));
}

/** A protected file that was replaced along with the tests, although the code under test has its own version. */
async function hiddenCode(
  { protects }: Invariant,
  tests: Map<string, string>,
  code: Tree,
): Promise<string | undefined> {
  for (const { file } of protects.map(protectedPlace)) {
    const text = tests.get(file);
    if (text !== undefined && !withInlineTests(file, '', text) && text !== (await code.read(file))) return file;
  }
  return undefined;
}
