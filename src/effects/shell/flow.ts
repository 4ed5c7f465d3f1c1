import type { Action, Invocation } from '../types.js';
import type { Value } from './value.js';

/** One simple command, with what it would do if it ran and succeeded. */
export interface Run {
  type: 'run';
  /** Absent for a bare assignment or redirect. */
  invocation?: Invocation;
  actions: Action[];
  quote: string;
  on?: string;
  /** What it started, if it is a wrapper, a function or a script. */
  inner?: Flow;
  /** The text that it would put in the log, where that is known. */
  shows?: string;
  /** Its errors do not reach the log. */
  silenced?: boolean;
  /** The line of output in which it says that it failed. `shared` if the line fits other commands as well. */
  complaint?: { line: string; shared: boolean };
}

export interface Link {
  flow: Flow;
  /** Its failure ends the sequence, as before `&&` or under `set -e`. */
  fatal?: boolean;
}

/** How the commands of a step depend on one another. */
export type Flow =
  | Run
  | { type: 'sequence'; links: Link[] }
  | { type: 'pipe'; flows: Flow[]; pipefail?: boolean }
  /** With no `then` this is `||`, and a test that succeeds gives its own status. */
  | { type: 'branch'; test: Flow; then?: Flow; otherwise?: Flow }
  | { type: 'not'; flow: Flow }
  /** Its status is lost, as in the background. `perhaps` if it may not run at all. */
  | { type: 'aside'; flow: Flow; perhaps?: boolean }
  /** `after` runs whatever became of `flow`, and leaves its status alone: a trap. */
  | { type: 'finally'; flow: Flow; after: Flow };

/** A walked piece of syntax. */
export interface Walked {
  flow: Flow;
  stdout: Value;
  /** It surely ends in `exit` or `return`. */
  leaves?: 'exit' | 'return';
  /** It ends in `|| exit`, so that nothing after it runs if it fails. */
  orLeaves?: boolean;
}

export const inOrder = (flows: Flow[]): Flow =>
  flows.length === 1 ? flows[0]! : { type: 'sequence', links: flows.map((flow) => ({ flow })) };

export function partsOf(flow: Flow): Flow[] {
  switch (flow.type) {
    case 'run':
      return flow.inner ? [flow.inner] : [];
    case 'sequence':
      return flow.links.map((link) => link.flow);
    case 'pipe':
      return flow.flows;
    case 'branch':
      return [flow.test, flow.then, flow.otherwise].filter((part) => part !== undefined);
    case 'finally':
      return [flow.flow, flow.after];
    default:
      return [flow.flow];
  }
}

export function runsOf(flow: Flow, runs: Run[] = []): Run[] {
  if (flow.type === 'run') runs.push(flow);
  for (const part of partsOf(flow)) runsOf(part, runs);
  return runs;
}
