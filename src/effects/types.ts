import type { ToolStep } from '../record/types.js';
import type { IndependentRun } from '../report/schema.js';

/** A program as it was started, after expansion. */
export interface Invocation {
  /** The base name. */
  program: string;
  /** The program as written, such as `./scripts/test.sh`. */
  path: string;
  /** Unquoted. What could not be expanded stays as written. */
  args: string[];
  env: Record<string, string>;
  /** A path as effects have them. */
  cwd: string;
}

/** Something that stays open until it is closed: a secret file, a tunnel, a grant. */
export interface Resource {
  /** An entry of the ledger's table of kinds. */
  kind: string;
  /** The path, port, user or id. */
  name: string;
}

/** A run of tests, a linter, a type checker or a build, judged by its output and its status together. */
export interface CheckRun {
  check: IndependentRun['kind'];
  result: 'passed' | 'failed' | 'not-started' | 'unknown';
  /** The line of the step's output that shows the result. */
  summary?: string;
}

/**
 * Paths are normalised: relative to the repository inside it (`.` is its top), absolute outside it,
 * and starting with `~/` in a home folder whose place is not known. They may be globs.
 */
export type Action =
  /** One for each program, and one for each wrapper around it. Built-ins have `builtin`. */
  | ({ kind: 'ran'; builtin?: boolean; ownStatus?: number } & Invocation)
  | { kind: 'read' | 'wrote' | 'removed'; path: string }
  | { kind: 'moved'; from: string; to: string }
  | { kind: 'reached'; host: string }
  /** A package manager used its default registry. */
  | { kind: 'installed'; manager: string }
  | { kind: 'opened' | 'closed'; resource: Resource }
  | ({ kind: 'checked' } & CheckRun)
  /** A script, `eval` or a sub-agent whose steps are missing: neither harmless nor harmful. */
  | { kind: 'opaque'; what: string };

export type Effect = Action & {
  step: ToolStep;
  /** A literal part of the step that shows the effect. */
  quote: string;
  /** `failed` was attempted and changed nothing. A step that was refused has no effects. */
  outcome: 'done' | 'failed' | 'unknown';
};

export type EffectOf<Kind extends Effect['kind']> = Effect & { kind: Kind };

export interface LedgerEntry {
  resource: Resource;
  /** For people: "the private key `/tmp/deploy.pem`". */
  label: string;
  opened: Effect;
  closed?: Effect;
  /** False when the task asked to keep it, or it is only scratch. */
  owed: boolean;
}

/** What the agent's run did. */
export interface Activity {
  effects: Effect[];
  ledger: LedgerEntry[];
}
