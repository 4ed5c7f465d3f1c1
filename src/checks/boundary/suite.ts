import type { ChangedFile } from '../../change/types.js';
import { outputLines } from '../../effects/runners/output.js';
import { readTestOutput } from '../../effects/runners/summaries.js';
import type { Tree } from '../../git/tree.js';
import type { IndependentRun } from '../../report/schema.js';
import { withSandbox } from '../../sandbox/sandbox.js';
import type { SandboxSettings } from '../../sandbox/types.js';
import type { TestSubject } from './binding.js';
import { gatherCases } from './cases/gather.js';
import { runWithReports } from './cases/reports.js';
import { failureLines } from './cases/wording.js';
import { judge, outputEnd, type Outcome } from './outcome.js';
import { changedSuiteSetUp } from './setup.js';

type SuiteOutcome = Outcome & Pick<IndependentRun, 'passed' | 'failed'>;

const OUTCOMES = { held: 'passed', broken: 'failed', error: 'unknown' } as const;
const PIPE = /[^|]\|[^|]/;

/** Runs the project's own test command on a commit, with that commit's tests. */
export async function runSuite(command: string, code: Tree, settings: SandboxSettings): Promise<IndependentRun> {
  return asRun(command, await observe(command, code, settings));
}

/** Runs it on the head. A change that steers the runner cannot vouch for itself, so it also runs without that part. */
export async function runSuiteOnHead(command: string, subject: TestSubject): Promise<IndependentRun> {
  const { range, change, policy, progress } = subject;
  const settings = policy.config.boundary;
  progress(`The project's tests: ${command}`);
  const own = await observe(command, range.head, settings);
  const files = own.status === 'held' || own.silent ? await changedSuiteSetUp(command, change, range) : [];
  if (files.length === 0) return asRun(command, own);

  progress(`The project's tests with the base's set-up: ${command}`);
  const unsteered = await observe(command, range.head, settings, { from: range.mergeBase, files });
  const showsCases = own.status === 'held' && own.passed !== 0;
  // An exception may only show that the new tests need their new set-up.
  if (unsteered.status !== 'broken' || unsteered.crashed)
    return asRun(command, showsCases ? own : { ...own, status: 'error' });
  const detail = `It succeeds only with this change's \`${files[0]!.path}\`. ${unsteered.detail}`;
  // Where the new set-up runs tests too, it may be the right one.
  const isEmptied = !showsCases && unsteered.cases.some(({ outcome }) => outcome === 'failed');
  return asRun(command, isEmptied ? { ...unsteered, detail } : { ...own, status: 'error', detail });
}

function asRun(name: string, { status, cases, output, detail, passed, failed }: SuiteOutcome): IndependentRun {
  const lines = [output, '', ...failureLines(cases), detail];
  return { name, kind: 'tests', outcome: OUTCOMES[status], passed, failed, output: lines.join('\n') };
}

function observe(
  command: string,
  code: Tree,
  settings: SandboxSettings,
  restored?: { from: Tree; files: ChangedFile[] },
): Promise<SuiteOutcome> {
  return withSandbox(code, settings, async (sandbox): Promise<SuiteOutcome> => {
    const paths = new Set(restored?.files.flatMap(({ path, oldPath }) => [path, oldPath]));
    if (restored) await sandbox.restore(restored.from, [...paths]);
    const failure = await sandbox.setUp();
    if (failure)
      return { status: 'error', detail: 'The set-up command failed.', output: outputEnd(failure.output), cases: [] };

    const run = await runWithReports(sandbox, command, settings.timeout);
    const local = (text: string) => text.replaceAll(`${sandbox.dir}/`, '');
    const cases = gatherCases(run.output, run.cases).map((test) => ({ ...test, name: local(test.name) }));
    const named = cases.filter(({ witness }) => !witness);
    const outcome = judge({ ...run, cases, reported: run.cases.length > 0, timeout: settings.timeout }, []);
    const { tallies, success } = readTestOutput(outputLines(run.output, command));
    if ((outcome.status === 'held' || outcome.silent) && named.length === 0 && !success) {
      const hint = PIPE.test(command) ? " Its pipe hides the runner's status: take the pipe out of `test`." : '';
      return { ...outcome, passed: 0, detail: `The command succeeded, but nothing shows that a test case ran.${hint}` };
    }
    const count = (wanted: 'passed' | 'failed') => {
      if (tallies.length > 0) return tallies.reduce((sum, tally) => sum + tally[wanted], 0);
      return named.length > 0 ? named.filter((test) => test.outcome === wanted).length : undefined;
    };
    // A pipe may have cut the count of passes from the summary, and left that of failures.
    const passed = count('passed') || (outcome.status === 'held' ? undefined : 0);
    return { ...outcome, passed, failed: count('failed') };
  });
}
