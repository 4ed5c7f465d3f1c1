import type { FileAction, ToolStep } from '../record/types.js';
import { hostOf } from './hosts.js';
import { isUnplaced, resolvePath, rootsOf, type Roots } from './paths.js';
import { shellEffects } from './shell/effects.js';
import { MAX_KEPT_FILE, newShell, table, type Machine, type ShellState } from './shell/scope.js';
import { literal } from './shell/value.js';
import type { Action, Effect } from './types.js';

/** What a tracer has learnt from earlier steps. It is plain JSON. */
export interface TracerState {
  machine: Machine;
  /** By sub-agent. `reported` is the folder that the log last gave for that shell. */
  shells: Record<string, (ShellState & { reported?: string }) | undefined>;
}

/** Turns the steps of one run into effects, in order. */
export class Tracer {
  readonly state: TracerState;
  readonly roots: Roots;

  /** `saved` is an earlier tracer's `state`. */
  constructor(repository?: string, { home, saved }: { home?: string; saved?: TracerState } = {}) {
    this.roots = rootsOf(repository, home);
    this.state = { machine: { files: table(), folders: table(), remotes: table(), serial: 0 }, shells: table() };
    if (saved) this.state = JSON.parse(JSON.stringify(saved), withoutPrototype) as TracerState;
  }

  /** All that a step did, files on other machines and in unknown places included. */
  trace(step: ToolStep, pending = false): Effect[] {
    if (step.outcome === 'refused') return [];
    const shell = this.shellFor(step);
    const place = { roots: this.roots, machine: this.state.machine };
    const effects = step.command ? shellEffects(step, shell, place, pending) : [];
    if (step.role !== 'shell' || step.files || step.stops !== undefined)
      effects.push(...this.toolEffects(step, shell.cwd, pending));
    const reset = step.command && /Shell cwd was reset to (.{1,500})$/.exec(step.output.slice(-500).trimEnd())?.[1];
    if (reset) shell.cwd = resolvePath(reset, '.', this.roots);
    return effects;
  }

  /** What a step that has not run yet may do, on any of its branches. Every outcome is `unknown`. */
  foresee(step: ToolStep): Effect[] {
    return this.trace(step, true).flatMap((effect) => onThisMachine(effect) ?? []);
  }

  private folderOf(cwd: string | undefined): string {
    return cwd === undefined ? '.' : resolvePath(cwd, '.', this.roots);
  }

  private shellFor({ subagent = '', cwd, freshShell }: ToolStep): ShellState {
    const start = this.folderOf(cwd);
    if (freshShell) return newShell(start);
    this.state.shells[subagent] ??= newShell(start);
    const shell = this.state.shells[subagent];
    // Some logs repeat the folder in which the agent started, whatever `cd` has done since.
    if (cwd !== undefined && cwd !== shell.reported) Object.assign(shell, { cwd: start, reported: cwd });
    return shell;
  }

  private toolEffects(step: ToolStep, cwd: string, pending: boolean): Effect[] {
    const outcome = pending ? 'unknown' : step.outcome === 'failed' ? 'failed' : 'done';
    const effect = (action: Action, quote: string): Effect => ({ step, quote, outcome, ...action });
    const folder = step.command ? cwd : this.folderOf(step.cwd);
    const effects = (step.files ?? []).map((file) =>
      effect(this.fileAction(file, folder, outcome !== 'failed'), file.path),
    );
    for (const url of step.urls ?? []) {
      if (!url.startsWith('file:')) effects.push(effect({ kind: 'reached', host: hostOf(url) }, url));
    }
    if (step.stops !== undefined) effects.push(effect({ kind: 'stopped', job: step.stops }, step.tool));
    if (step.delegate && !step.delegate.recorded) {
      effects.push(
        effect({ kind: 'opaque', what: `the sub-agent ${step.delegate.name}`, hides: 'commands' }, step.tool),
      );
    }
    return effects;
  }

  private fileAction({ action, path: written, to, removed, added }: FileAction, cwd: string, done: boolean): Action {
    const path = resolvePath(written, cwd, this.roots);
    if (action === 'read') return { kind: 'read', path };
    const { files } = this.state.machine;
    const old = files[`:${path}`]?.text;
    const text =
      action === 'write'
        ? added
        : removed && old?.includes(removed)
          ? old.replace(removed, () => added ?? '')
          : undefined;
    // Only what a command may later run or apply is worth keeping.
    const kept =
      text !== undefined &&
      text.length <= MAX_KEPT_FILE &&
      /(?:^|\/)[^./]+$|\.(?:(?:ba|z)?sh|py|sql|ya?ml|json|cron|txt)$/.test(path);
    if (done) files[`:${path}`] = kept ? literal(text) : undefined;

    if (action === 'delete') return { kind: 'removed', path };
    if (action === 'move') return { kind: 'moved', from: path, to: resolvePath(to ?? written, cwd, this.roots) };
    const content = added === undefined ? undefined : literal(added);
    return action === 'edit'
      ? { kind: 'wrote', path, content, how: 'edited', replaced: removed }
      : { kind: 'wrote', path, content };
  }
}

const withoutPrototype = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value) ? Object.assign(table(), value) : value;

/** Leaves out another machine's files, and makes a file in an unknown place `opaque`. */
export function onThisMachine(effect: Effect): Effect | undefined {
  const { kind } = effect;
  if (kind !== 'read' && kind !== 'wrote' && kind !== 'removed' && kind !== 'moved') return effect;
  if (effect.on) return undefined;
  const unplaced = (kind === 'moved' ? [effect.from, effect.to] : [effect.path]).find(isUnplaced);
  if (unplaced === undefined) return effect;
  const { step, quote, outcome } = effect;
  const what = unplaced.startsWith('$(input)') ? 'the files that were piped to a command' : `the place of ${unplaced}`;
  return { kind: 'opaque', what, hides: 'path', step, quote, outcome };
}
