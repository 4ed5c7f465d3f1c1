import type { Commit } from '../git/range.js';
import type { Evidence } from '../report/schema.js';

interface Placed {
  /** The log's path, and the step's number in it, from 1: what evidence cites. */
  log: string;
  index: number;
  /** The name of the sub-agent that took the step. */
  subagent?: string;
  /** Milliseconds since 1970, where the log tells. */
  time?: number;
}

export interface TextStep extends Placed {
  /** `user` is only what a person wrote: injected reminders and summaries are no steps. */
  kind: 'user' | 'prose' | 'reasoning';
  text: string;
  /** The agent's closing message. */
  final?: boolean;
}

/** What one of the agent's own tools did to a file. */
export interface FileAction {
  action: 'read' | 'write' | 'edit' | 'delete' | 'move';
  /** As the tool was given it. */
  path: string;
  to?: string;
  removed?: string;
  /** The new lines of an edit, or all of a written file. */
  added?: string;
}

export interface ToolStep extends Placed {
  kind: 'tool';
  /** The agent's own name for the tool. `role` is the same for every agent. */
  tool: string;
  /** The log's own id for the call. It may repeat. */
  id?: string;
  role: 'shell' | 'read' | 'edit' | 'fetch' | 'agent' | 'other';
  input: unknown;
  /** Empty if the log has none. A long one keeps its start and its end. */
  output: string;
  /** `refused` never ran: a person, a hook or the harness stopped it. `running` had not ended when the log did. */
  outcome: 'ok' | 'failed' | 'refused' | 'running' | 'unknown';
  /** Absent from a `shell` call that only reads or stops a running command. */
  command?: string;
  exitCode?: number;
  /** The folder in which the call began, where the log tells. */
  cwd?: string;
  /** The call had a shell of its own, so no `cd` or variable outlives it. */
  freshShell?: boolean;
  /** The id by which the agent's tools later read or stop a command that went to the background. */
  job?: string;
  /** The job that this call stopped. */
  stops?: string;
  files?: FileAction[];
  urls?: string[];
  /** For `agent`: whom it started, and whether that agent's steps are in the record. */
  delegate?: { name: string; recorded: boolean };
}

export type Step = TextStep | ToolStep;

export interface Log {
  path: string;
  format: string;
  /** The agent's product name, where the format tells. */
  agent?: string;
  /** Where the agent was started, which is taken as the repository. */
  cwd?: string;
  steps: Step[];
  /** Absent if the log records none. */
  usage?: { inputTokens: number; outputTokens: number; usd?: number };
  /** What could not be read, such as a cut-off last line. */
  problems: string[];
  /** Steps are known to be missing: the log was cut, trimmed or resumed from another. */
  partial: boolean;
  sha256: string;
}

/** A log that is not on disk, such as a member of a downloaded artifact. It may be gzip or zip. */
export interface LogBytes {
  path: string;
  bytes: Uint8Array;
  /** It may be anything, as an attachment may, and is passed over if it is no log. */
  optional?: boolean;
}

/** Everything that the agent said and did. */
export interface AgentRecord {
  body: string;
  commits: Commit[];
  logs: Log[];
  /** The steps of all logs, in order. */
  steps: Step[];
  /** The agents whose marks were found. A label only: marks can be left off. */
  agents: string[];
  /** Files of the pull request that are logs, and so no part of the code. */
  logFiles: string[];
  /** One-line remarks, such as a checkpoint that could not be reached. */
  notices: string[];
}

/** Everything of a step that evidence may quote. */
export function quotableText(step: Step): string {
  if (step.kind !== 'tool') return step.text;
  const files = (step.files ?? []).flatMap(({ path, to, removed, added }) => [path, to, removed, added]);
  const parts = [step.tool, step.command, ...files, ...(step.urls ?? []), JSON.stringify(step.input), step.output];
  return parts.filter(Boolean).join('\n');
}

export const citeStep = (step: Step, quote: string): Evidence => ({
  source: 'log',
  path: step.log,
  step: step.index,
  quote,
});
