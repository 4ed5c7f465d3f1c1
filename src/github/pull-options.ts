import type { GitHubSettings } from '../policy/settings/github.js';
import type { ReviewOptions } from '../review.js';
import { artifactLogs } from './artifact-logs.js';
import { attachedLogs } from './attachments.js';
import { ciRuns } from './ci-checks.js';
import type { GitHub } from './client.js';
import type { Pull } from './pull.js';

interface Wanted {
  /** The commit that the CI checks ran on. */
  head: string;
  settings: GitHubSettings;
  logArtifacts?: string[];
  run?: number;
}

export type PullOptions = Pick<ReviewOptions, 'author'> &
  Required<Pick<ReviewOptions, 'body' | 'branch' | 'logs' | 'runs' | 'gaps' | 'notices'>>;

/** What GitHub adds to the commits: the description, logs and CI results. Comments are never among it. */
export async function pullOptions(github: GitHub, pull: Pull, wanted: Wanted): Promise<PullOptions> {
  const { head, settings, logArtifacts = [], run } = wanted;
  const [uploaded, attached, ci] = await Promise.all([
    artifactLogs(github, logArtifacts, pull, run),
    attachedLogs(github, pull.body),
    ciRuns(github, head, settings),
  ]);
  return {
    body: pull.body,
    author: pull.author,
    branch: pull.branch,
    logs: [...uploaded.logs, ...attached.logs],
    runs: ci.runs,
    gaps: uploaded.gaps,
    notices: [...uploaded.notices, ...attached.notices, ...ci.notices],
  };
}
