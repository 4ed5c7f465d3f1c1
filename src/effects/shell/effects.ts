import type { ToolStep } from '../../record/types.js';
import { baseName } from '../paths.js';
import { checkReader, type CheckReader } from '../runners/read.js';
import type { CheckRun, Checks } from '../runners/types.js';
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
  const walked = walkText(source, scope);
  const trap = scope.options.onExit && (/\btrap [^\n]{1,300}/.exec(source)?.[0] ?? source.slice(0, 80));
  const { flow } = trap ? leave(walked, scope, trap) : walked;
  const readChecks = checkReader(step.output, source);
  const runs = runsOf(flow);
  if (trace.fuel < 0)
    runs[0]?.actions.push({ kind: 'opaque', what: 'a command too long to follow', hides: 'commands' });
  const effects: Effect[] = [];
  if (pending) {
    for (const run of runs) addEffects(effects, { run, outcome: 'unknown' }, step, checksOf(run, readChecks));
    return effects;
  }

  const status = statusOf(step);
  if (status !== 0 || runs.length > 1) markComplaints(runs, step.output);
  const checkFailed = (run: Run) => Boolean(checksOf(run, readChecks)?.runs().some(hasFailed));
  for (const fate of fatesOf(flow, status, new Signs(step.output, checkFailed))) {
    const { run, outcome } = fate;
    // In `a && echo OK || echo BAD` the output shows that `a` failed, though not with what status.
    const isToldOf = outcome === 'failed' && !run.complaint && step.outcome === 'ok' && !checkFailed(run);
    const ownStatus = fate.ownStatus ?? (isToldOf ? 1 : undefined);
    addEffects(effects, fate, step, checksOf(run, readChecks, ownStatus));
  }
  return effects;
}

const hasFailed = ({ result }: CheckRun) => result === 'failed' || result === 'not-started';

function statusOf({ job, exitCode, outcome }: ToolStep): Status {
  if (job !== undefined && !exitCode) return undefined;
  return exitCode ?? (outcome === 'ok' ? 0 : outcome === 'failed' ? 'failed' : undefined);
}

/** A wrapper is no check itself, but `python -m unittest` may be known only as a whole. */
function checksOf({ invocation, inner }: Run, readChecks: CheckReader, ownStatus?: number) {
  if (!invocation || BUILTINS.has(invocation.path)) return undefined;
  const hosted = inner?.type === 'run' && inner.actions.some((action) => action.kind === 'ran' && action.indirect);
  const asWhole = !inner || (hosted && !readChecks(inner.invocation!, ownStatus));
  return asWhole ? readChecks(invocation, ownStatus) : undefined;
}

function addEffects(effects: Effect[], { run, outcome, ownStatus }: Fate, step: ToolStep, checks?: Checks): void {
  const { quote, on, complaint, actions } = run;
  // `rm a b` goes on to `b` when it cannot remove `a`.
  const named = (action: Action) =>
    action.kind === 'removed' && complaint?.line.includes(baseName(action.path).split('*')[0]!);
  const partly = outcome === 'failed' && actions.some(named);
  for (const action of actions) {
    if (checks && action.kind === 'opaque' && action.hides === 'commands') continue;
    if (action.kind === 'ran') {
      action.ownStatus = ownStatus;
      action.wraps = run.inner && true;
    }
    // Completed in place, since V8 is slow to copy objects of many shapes.
    const effect = action as Effect;
    effect.step = step;
    effect.quote = quote;
    // A file that is mounted in a container has a place of its own.
    if (!('on' in action)) effect.on = on;
    effect.outcome = partly && action.kind === 'removed' && !named(action) ? 'done' : outcome;
    effects.push(effect);
  }
  if (checks)
    effects.push({ kind: 'checked', step, quote, on, outcome: outcome === 'failed' ? 'done' : outcome, ...checks });
}
