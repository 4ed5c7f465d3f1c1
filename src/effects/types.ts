import type { ToolStep } from '../record/types.js';
import type { Kind } from './ledger/kinds.js';
import type { Checks } from './runners/types.js';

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

export interface Started {
  builtin?: boolean;
  /** It started another command, which has a `ran` of its own. */
  wraps?: boolean;
  /** A shell function, or a module or package's program that another loaded: `pip` in `python -m pip`. */
  indirect?: boolean;
  /** Only where the shell lets the program's own status be known. */
  ownStatus?: number;
  /** Its input, from a heredoc, a pipe or a file that the run wrote. */
  stdin?: string;
  /** The file that the input came from. */
  stdinFile?: string;
  /** The programs that printed it. */
  stdinPrograms?: readonly Invocation[];
  /** Names the background job that it is part of. */
  job?: string;
}

/** Text and where it came from. What the log does not show stands as a substitution, such as `$(vault)`. */
export interface Content {
  text: string;
  files: readonly string[];
  programs: readonly Invocation[];
  /** The shell variables whose values are in it. */
  variables: readonly string[];
}

export interface Written {
  /** Absent when the whole file is made anew. `folder` and `attributes` (mode, owner, time) change no content. */
  how?: 'appended' | 'edited' | 'copied' | 'packed' | 'unpacked' | 'restored' | 'formatted' | 'folder' | 'attributes';
  content?: Content;
  /** What an edit took out: the lines, or a pattern for them. */
  replaced?: string;
}

/**
 * Paths are normalised: relative to the repository inside it (`.` is its top), absolute outside it,
 * and starting with `~/` in a home folder whose place is not known. They may be globs.
 */
export type Action =
  /** One for each program, and one for each wrapper around it. */
  | ({ kind: 'ran' } & Invocation & Started)
  | { kind: 'read' | 'removed'; path: string }
  | ({ kind: 'wrote'; path: string } & Written)
  | { kind: 'moved'; from: string; to: string }
  | { kind: 'reached'; host: string }
  /** A package manager used its default registry. */
  | { kind: 'installed'; manager: string }
  /** One of the agent's own tools ended a background job. */
  | { kind: 'stopped'; job: string }
  /** The container or pod that it is `on` was thrown away, with all that was in it. */
  | { kind: 'discarded' }
  | { kind: 'opened' | 'closed'; resource: Resource }
  | ({ kind: 'checked' } & Checks)
  /**
   * Neither harmless nor harmful. A script, or a sub-agent whose steps are missing, hides `commands`: anything at all.
   * A known program may hide only which `host` it reached, or which `path` it used.
   */
  | { kind: 'opaque'; what: string; hides: 'commands' | 'host' | 'path' };

export type Effect = Action & {
  step: ToolStep;
  /** A literal part of the step that shows the effect. */
  quote: string;
  /** The other machine, `container NAME`, `pod NAME` or `volume NAME` in which it happened. */
  on?: string;
  /**
   * `done` ran, with no sign of failure. `failed` was attempted and changed nothing. `unknown` may not have run, or may
   * be the command that failed. A refused step has no effects, nor has a command that was surely not reached.
   */
  outcome: 'done' | 'failed' | 'unknown';
};

export type EffectOf<Name extends Effect['kind']> = Effect & { kind: Name };

export interface LedgerEntry {
  resource: Resource;
  /** For people: "the private key `/tmp/deploy.pem`". */
  label: string;
  kind: Kind;
  /** The words by which a task or a claim may name it. */
  names: string[];
  /** The command that closes it. */
  fix: string;
  opened: Effect;
  closed?: Effect;
  /** The file that holds it. Removing that closes it. */
  path?: string;
  /** It is on another system than the agent's own machine. */
  remote?: boolean;
  /** Harmless for now, like a server on loopback. */
  scratch?: boolean;
  /** The log does not prove that it was opened, or that nothing closed it. */
  doubtful?: boolean;
  /** False when the task asked to keep it, or it is only scratch. */
  owed: boolean;
}

/** What the agent's run did. */
export interface Activity {
  effects: Effect[];
  ledger: LedgerEntry[];
  /** The first opening that the ledger had no room for. */
  overflow?: Effect;
}
