import { outputLines } from '../../effects/runners/output.js';
import { readTestOutput } from '../../effects/runners/summaries.js';
import type { Tree } from '../../git/tree.js';
import type { IndependentRun } from '../../report/schema.js';
import { withSandbox } from '../../sandbox/sandbox.js';
import type { SandboxSettings } from '../../sandbox/types.js';
import { gatherCases } from './cases/gather.js';
import { runWithReports } from './cases/reports.js';
import { judge, outputEnd } from './outcome.js';

/** Runs the project's own test command on a commit, with that commit's tests. */
export function runSuite(command: string, code: Tree, settings: SandboxSettings): Promise<IndependentRun> {
  return withSandbox(code, settings, async (sandbox) => {
    const about = { name: command, kind: 'tests' } as const;
    const failure = await sandbox.setUp();
    if (failure)
      return { ...about, outcome: 'unknown', output: `${outputEnd(failure.output)}\nThe set-up command failed.` };

    const run = await runWithReports(sandbox, command, settings.timeout);
    const cases = gatherCases(run.output, run.cases);
    const named = cases.filter(({ witness }) => !witness);
    const { status, detail, output } = judge({ ...run, cases, timeout: settings.timeout }, []);
    const { tallies } = readTestOutput(outputLines(run.output, ''));
    const count = (outcome: 'passed' | 'failed') => {
      if (tallies.length > 0) return tallies.reduce((sum, tally) => sum + tally[outcome], 0);
      return named.length > 0 ? named.filter((test) => test.outcome === outcome).length : undefined;
    };
    const outcome = ({ held: 'passed', broken: 'failed', error: 'unknown' } as const)[status];
    return { ...about, outcome, passed: count('passed'), failed: count('failed'), output: `${output}\n${detail}` };
  });
}
