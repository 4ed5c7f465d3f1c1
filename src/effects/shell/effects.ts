import type { ToolStep } from '../../record/types.js';
import { baseName } from '../paths.js';
import { readChecks } from '../runners/read.js';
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
  const trace = { ...place, output: step.output, fuel: FUEL + source.length / 10, quotedGlobs: new Set<string>() };
  const job = step.job ?? (step.outcome === 'running' && !pending ? nextJob(place.machine) : undefined);
  const scope: Scope = { trace, shell, options: {}, positional: [], source, job, depth: 0 };
  const walked = walkText(source, scope);
  const { flow } = leave(walked, scope, /\btrap [^\n]{1,300}/.exec(source)?.[0] ?? source.slice(0, 80));
  const runs = runsOf(flow);
  if (pending) return runs.flatMap((run) => effectsOf({ run, outcome: 'unknown' }, step));

  const status = statusOf(step);
  if (status !== 0 || runs.length > 1) markComplaints(runs, step.output);
  const checkFailed = (run: Run) =>
    checksOf(run, step).some(({ result }) => result === 'failed' || result === 'not-started');
  return fatesOf(flow, status, new Signs(step.output, checkFailed)).flatMap((fate) => effectsOf(fate, step));
}

function statusOf({ job, exitCode, outcome }: ToolStep): Status {
  if (job !== undefined && !exitCode) return undefined;
  return exitCode ?? (outcome === 'ok' ? 0 : outcome === 'failed' ? 'failed' : undefined);
}

/** A wrapper is no check itself, but `python -m unittest` may be known only as a whole. */
function checksOf({ invocation, inner }: Run, step: ToolStep, ownStatus?: number) {
  if (!invocation || BUILTINS.has(invocation.path)) return [];
  const hosted = inner?.type === 'run' && inner.actions.some((action) => action.kind === 'ran' && action.indirect);
  const asWhole =
    !inner || (hosted && readChecks(inner.invocation!, step.output, ownStatus, step.command).length === 0);
  return asWhole ? readChecks(invocation, step.output, ownStatus, step.command) : [];
}

function effectsOf({ run, outcome, ownStatus }: Fate, step: ToolStep): Effect[] {
  const { quote, on, complaint } = run;
  const checks = checksOf(run, step, ownStatus);
  // `rm a b` goes on to `b` when it cannot remove `a`.
  const named = (action: Action) =>
    action.kind === 'removed' && complaint?.line.includes(baseName(action.path).split('*')[0]!);
  const partly = outcome === 'failed' && run.actions.some(named);
  const effects = run.actions
    .filter((action) => checks.length === 0 || action.kind !== 'opaque' || action.hides !== 'commands')
    .map((action): Effect => {
      const spared = partly && action.kind === 'removed' && !named(action);
      return {
        ...action,
        ...(action.kind === 'ran' && { ownStatus, wraps: run.inner && true }),
        step,
        quote,
        on,
        outcome: spared ? 'done' : outcome,
      };
    });
  for (const check of checks) {
    effects.push({ kind: 'checked', ...check, step, quote, on, outcome: outcome === 'failed' ? 'done' : outcome });
  }
  return effects;
}
