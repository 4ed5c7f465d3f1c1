import type { ToolStep } from '../../record/types.js';
import { memoize } from '../../support/memoize.js';
import { baseName } from '../paths.js';
import { checkReader, type CheckReader } from '../runners/read.js';
import type { CheckRun } from '../runners/types.js';
import type { Action, Effect } from '../types.js';
import { BUILTINS } from './builtins.js';
import { markComplaints } from './complaints.js';
import { runsOf, type Run } from './flow.js';
import { fatesOf, type Fate, type Status } from './outcomes.js';
import { nextJob, type Scope, type ShellState, type Trace } from './scope.js';
import { Signs } from './signs.js';
import { leave, walkText } from './walk.js';

const FUEL = 3000;

/** Follows a step's command line. `pending` is a step that has not run, so that any of its branches may. */
export function shellEffects(
  step: ToolStep,
  shell: ShellState,
  place: Pick<Trace, 'roots' | 'machine'>,
  pending: boolean,
): Effect[] {
  const source = step.command ?? '';
  const { roots, machine } = place;
  const trace = {
    roots,
    machine,
    output: step.output,
    fuel: FUEL + source.length / 10,
    quotedGlobs: new Set<string>(),
  };
  const job = step.job ?? (step.outcome === 'running' && !pending ? nextJob(place.machine) : undefined);
  const scope: Scope = { trace, shell, options: {}, positional: [], source, job, depth: 0 };
  const { flow } = leave(
    walkText(source, scope),
    scope,
    /\btrap [^\n]{1,300}/.exec(source)?.[0] ?? source.slice(0, 80),
  );
  const readChecks = checkReader(step.output, source);
  const runs = runsOf(flow);
  if (trace.fuel < 0)
    runs[0]?.actions.push({ kind: 'opaque', what: 'a command too long to follow', hides: 'commands' });
  if (pending) return runs.flatMap((run) => effectsOf({ run, outcome: 'unknown' }, step, checksOf(run, readChecks)));

  const status = statusOf(step);
  if (status !== 0 || runs.length > 1) markComplaints(runs, step.output);
  const byOutput = memoize((run: Run) => checksOf(run, readChecks));
  const checkFailed = (run: Run) => byOutput(run).some(({ result }) => result === 'failed' || result === 'not-started');
  const effects: Effect[] = [];
  for (const fate of fatesOf(flow, status, new Signs(step.output, checkFailed))) {
    const { run, outcome } = fate;
    // In `a && echo OK || echo BAD` the output shows that `a` failed, though not with what status.
    const isToldOf = outcome === 'failed' && !run.complaint && step.outcome === 'ok' && !checkFailed(run);
    const ownStatus = fate.ownStatus ?? (isToldOf ? 1 : undefined);
    const checks = ownStatus === undefined ? byOutput(run) : checksOf(run, readChecks, ownStatus);
    for (const effect of effectsOf(fate, step, checks)) effects.push(effect);
  }
  return effects;
}

function statusOf({ job, exitCode, outcome }: ToolStep): Status {
  if (job !== undefined && !exitCode) return undefined;
  return exitCode ?? (outcome === 'ok' ? 0 : outcome === 'failed' ? 'failed' : undefined);
}

/** A wrapper is no check itself, but `python -m unittest` may be known only as a whole. */
function checksOf({ invocation, inner }: Run, readChecks: CheckReader, ownStatus?: number) {
  if (!invocation || BUILTINS.has(invocation.path)) return [];
  const hosted = inner?.type === 'run' && inner.actions.some((action) => action.kind === 'ran' && action.indirect);
  const asWhole = !inner || (hosted && readChecks(inner.invocation!, ownStatus).length === 0);
  return asWhole ? readChecks(invocation, ownStatus) : [];
}

function effectsOf({ run, outcome, ownStatus }: Fate, step: ToolStep, checks: CheckRun[]): Effect[] {
  const { quote, on, complaint } = run;
  // `rm a b` goes on to `b` when it cannot remove `a`.
  const named = (action: Action) =>
    action.kind === 'removed' && complaint?.line.includes(baseName(action.path).split('*')[0]!);
  const partly = outcome === 'failed' && run.actions.some(named);
  const effects = run.actions
    .filter((action) => checks.length === 0 || action.kind !== 'opaque' || action.hides !== 'commands')
    .map((action): Effect => {
      const spared = partly && action.kind === 'removed' && !named(action);
      // V8 is many times slower to build an object that starts with a spread.
      const effect: Effect = { step, quote, on, outcome: spared ? 'done' : outcome, ...action };
      if (effect.kind === 'ran') [effect.ownStatus, effect.wraps] = [ownStatus, run.inner && true];
      return effect;
    });
  for (const check of checks) {
    effects.push({ step, quote, on, outcome: outcome === 'failed' ? 'done' : outcome, kind: 'checked', ...check });
  }
  return effects;
}
