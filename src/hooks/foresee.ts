import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { judgeCall } from '../checks/contract/referee.js';
import { inRepository, resolvePath, type Roots } from '../effects/paths.js';
import { Tracer } from '../effects/tracer.js';
import type { Effect } from '../effects/types.js';
import { describeCall } from '../record/tools.js';
import type { ToolStep } from '../record/types.js';
import { protocolOf, type AgentName } from './agents.js';
import type { HookContext } from './context.js';
import type { Attempt } from './event.js';
import type { Session } from './session.js';

/** The texts of this many files that the run wrote are kept, so that a script among them can be followed. */
const MAX_FILES = 24;
const MAX_NAMES = 100;

export function stepOf(agent: AgentName, { tool, input, cwd, subagent }: Attempt): ToolStep {
  const call = describeCall(tool, input);
  const freshShell = !protocolOf(agent).keepsShell;
  const blank = { kind: 'tool', log: '', index: 0, output: '', outcome: 'unknown' } as const;
  return { ...blank, ...call, tool, input, subagent, freshShell, cwd: resolve(cwd, call.cwd ?? '.') };
}

/** What a call would do and break, and what the session would be after it. The session itself is left alone. */
export function foresee({ agent, project }: HookContext, session: Session, attempt: Attempt) {
  const { contract, remotes } = session.pinned!;
  const tracer = new Tracer(project.root, { home: homedir(), saved: session.tracer });
  const { roots, state } = tracer;
  if (!session.tracer) Object.assign(state.machine.remotes, remotes);
  const step = stepOf(agent, attempt);
  const effects = tracer.foresee(step).flatMap((effect) => withLinksFollowed(effect, roots));
  const tallies = structuredClone(session.tallies);
  const breaches = contract ? judgeCall(contract.value, { agent, roots, tallies }, step, effects) : [];
  const known = Object.entries(state.machine.files).filter(([, text]) => text);
  state.machine.files = Object.fromEntries(known.slice(-MAX_FILES));
  return { step, effects, roots, breaches, next: { tallies, tracer: state } };
}

/** The place that a path really names. Its last names need not exist yet. */
function realPlace(path: string, missing = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) || missing > MAX_NAMES
      ? path
      : join(realPlace(dirname(path), missing + 1), basename(path));
  }
}

/** A symbolic link must not lead out of the permitted paths, or into denied ones. */
function withLinksFollowed(effect: Effect, roots: Roots): Effect[] {
  if ((effect.kind !== 'read' && effect.kind !== 'wrote') || effect.path.startsWith('~')) return [effect];
  const root = roots.repository!;
  const path = resolvePath(realPlace(resolve(root, effect.path)), '.', { ...roots, repository: realPlace(root) });
  if (path === effect.path) return [effect];
  if (inRepository(effect.path)) return [effect, { ...effect, path }];
  // Outside the repository links are the system's own, as `/tmp` is on macOS.
  return [inRepository(path) ? { ...effect, path } : effect];
}
