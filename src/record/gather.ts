import { commitsIn, type Range } from '../git/range.js';
import { nameAgents } from './agents.js';
import { mergeLogs, stepsOf } from './read/merge.js';
import { checkpointLogs } from './sources/checkpoints.js';
import { committedLogs } from './sources/committed.js';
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

interface Changed {
  range: Range;
  paths: string[];
}

/** The logs that were given or that the change carries, and which of its files those are. */
export async function logsAtHand({ logs = [], latestLog }: RecordSources, change?: Changed) {
  // Here and in the other sources, the readers of logs load only once there is one to read.
  const given =
    logs.length > 0 || latestLog
      ? await (await import('./sources/given.js')).givenLogs(logs, latestLog, change?.range.repository)
      : [];
  if (!change) return { logs: given, files: [], notices: [] };
  const committed = await committedLogs(change.range.head, change.paths, given);
  return { ...committed, logs: [...given, ...committed.logs] };
}

/** `change` adds the commits, and the logs that they carry or name. */
export async function gatherRecord(
  sources: RecordSources,
  change?: Changed,
  atHand?: Awaited<ReturnType<typeof logsAtHand>>,
): Promise<AgentRecord> {
  atHand ??= await logsAtHand(sources, change);
  const commits = change ? await commitsIn(change.range) : [];
  const checkpoints = change && (await checkpointLogs(change.range.repository, commits, sources.fetchEnv));
  const logs = mergeLogs([...atHand.logs, ...(checkpoints?.logs ?? [])]);
  const problems = logs.flatMap(({ path, problems }) => problems.map((problem) => `\`${path}\`: ${problem}`));
  return {
    body: sources.body ?? '',
    commits,
    logs,
    steps: stepsOf(logs),
    agents: [...new Set([...logs.flatMap(({ agent }) => agent ?? []), ...nameAgents({ ...sources, commits })])],
    logFiles: atHand.files,
    notices: [...atHand.notices, ...(checkpoints?.notices ?? []), ...problems],
  };
}
