import { commitsIn, type Range } from '../git/range.js';
import type { AgentRecord, LogBytes } from './types.js';

export interface RecordSources {
  body?: string;
  /** Files, folders and globs, or logs that are already in memory. */
  logs?: (string | LogBytes)[];
  /** Also take the agent's latest run in this repository from this machine. */
  latestLog?: boolean;
  /** The pull request's author and branch, which may name the agent. */
  author?: string;
  branch?: string;
  /** Extra environment for git, so that checkpoints can be fetched from `origin`. Without it nothing is fetched. */
  fetchEnv?: Record<string, string>;
}

/** `change` adds the commits, and the logs that they carry or name. */
export async function gatherRecord(
  sources: RecordSources,
  change?: { range: Range; paths: string[] },
): Promise<AgentRecord> {
  const commits = change ? await commitsIn(change.range) : [];
  return { body: sources.body ?? '', commits, logs: [], steps: [], agents: [], logFiles: [], notices: [] };
}
