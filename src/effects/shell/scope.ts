import type { Roots } from '../paths.js';
import type { Value } from './value.js';

type Table<T> = Record<string, T | undefined>;

/** What a shell keeps from one command to the next. It is plain JSON, so a hook can save it. */
export interface ShellState {
  cwd: string;
  /** What `cd -` returns to, and what `popd` does. */
  previous?: string;
  stack: string[];
  /** A variable is a list, since it may be an array. */
  variables: Table<Value[]>;
  exported: Record<string, string>;
  /** The source of each function's body. */
  functions: Table<string>;
  aliases: Table<string>;
}

/** What outlives a shell. Plain JSON too. */
export interface Machine {
  /** The text of small files that the run wrote: scripts, pid files, manifests. */
  files: Table<Value>;
  folders: Table<true>;
  /** The URLs of git remotes. */
  remotes: Table<string>;
  /** The aliases that the run gave git. */
  aliases?: Table<string>;
  /** Numbers background jobs and temporary files. */
  serial: number;
}

export const MAX_KEPT_FILE = 32_768;

/** One step's walk. */
export interface Trace {
  roots: Roots;
  machine: Machine;
  output: string;
  /** Loops, calls and expansions stop being followed when this is spent, which keeps the walk linear. */
  fuel: number;
  /** Words whose `*` was quoted, and so matches nothing. */
  quotedGlobs: Set<string>;
}

/** Pays for some work, a command's being 1, and says whether there was fuel for it. */
export const affords = (trace: Trace, cost: number): boolean => (trace.fuel -= cost) >= 0;

/** The cost of copying these values, and of the words that they may be split into. */
export const costOf = (values: Value[]): number => values.reduce((sum, { text }) => sum + 0.1 + text.length / 100, 0);

/** Where a command runs. */
export interface Scope {
  trace: Trace;
  shell: ShellState;
  options: { errexit?: boolean; pipefail?: boolean; onExit?: string };
  positional: Value[];
  /** The text that the syntax tree's positions index. */
  source: string;
  /** Stands in for a command's own text: its pipeline, or the command that started a script. */
  quote?: string;
  stdin?: Value;
  /** Standard output goes somewhere other than the log. */
  captured?: boolean;
  /** The value of `$!` for the background job that this is part of. */
  job?: string;
  /** The other machine or container. */
  on?: string;
  depth: number;
}

/** A table with no inherited keys. A child sees its parent's entries and changes only its own. */
export const table = <T>(parent: Table<T> | null = null): Table<T> => Object.create(parent) as Table<T>;

export const newShell = (cwd: string, exported: Record<string, string> = {}): ShellState => ({
  cwd,
  stack: [],
  variables: table(),
  exported,
  functions: table(),
  aliases: table(),
});

/** The same scope but for `changes`. Its fields are spelt out, which V8 copies many times faster than a spread. */
export function changed(scope: Scope, changes: Partial<Scope>): Scope {
  const { trace, shell, options, positional, source, quote, stdin, captured, job, on, depth } = scope;
  return Object.assign({ trace, shell, options, positional, source, quote, stdin, captured, job, on, depth }, changes);
}

export function subshell(scope: Scope, changes: Partial<Scope> = {}): Scope {
  const { cwd, previous, stack, variables, exported, functions, aliases } = scope.shell;
  const { errexit, pipefail } = scope.options;
  const inner = changed(scope, changes);
  inner.shell = {
    cwd,
    previous,
    stack,
    exported,
    variables: table(variables),
    functions: table(functions),
    aliases: table(aliases),
  };
  inner.options = changes.options ?? { errexit, pipefail };
  return inner;
}

/** Walks a branch that may not be taken. A variable that it changes may then have either value, and so is unknown. */
export function perhaps<T>(scope: Scope, walk: (inner: Scope) => T, keepsFolder = true): T {
  const inner = subshell(scope, { options: scope.options });
  const result = walk(inner);
  const { shell } = scope;
  for (const [name, values] of Object.entries(inner.shell.variables)) {
    const [old, value] = [shell.variables[name]?.[0], values?.[0]];
    shell.variables[name] =
      old?.text && value && old.text !== value.text ? [{ ...value, text: `$${name}`, known: false }] : values;
  }
  Object.assign(shell.functions, inner.shell.functions);
  if (keepsFolder) shell.cwd = inner.shell.cwd;
  return result;
}

/** Stands for the pid of a new background job. */
export const nextJob = (machine: Machine): string => `pid.${++machine.serial}`;

const MAX_VALUE_LENGTH = 16_384;
const MAX_EXPORTS = 200;

export function assign(shell: ShellState, name: string, values: Value[], exported = false): void {
  const fits = values.reduce((length, { text }) => length + text.length + 1, 0) <= MAX_VALUE_LENGTH;
  shell.variables[name] = fits ? values : [{ ...values[0]!, text: `$${name}`, known: false }];
  if (Object.hasOwn(shell.exported, name) || (exported && Object.keys(shell.exported).length < MAX_EXPORTS)) {
    shell.exported = { ...shell.exported, [name]: shell.variables[name][0]?.text ?? '' };
  }
}
