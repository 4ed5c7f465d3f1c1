import { setTimeout as sleep } from 'node:timers/promises';
import { statusesOn } from '../statuses.js';
import type { Job } from './job.js';

export interface Run {
  id: number;
  status: string | null;
  conclusion: string | null;
  run_attempt?: number;
}

/** Two minutes in all: far longer than a review takes from reading the comments to the end of its run. */
const WAITS_S = [1, 2, 4, 8, 16, 30, 60];

/** The runs that tested a commit, newest first. */
export async function testRunsOf({ github, inputs, workflow }: Job, head: string): Promise<Run[]> {
  const { data } = await github.api.actions.listWorkflowRuns({
    ...github.at,
    workflow_id: inputs.testWorkflow ?? workflow,
    head_sha: head,
    per_page: 100,
  });
  return data.workflow_runs
    .filter(({ event }) => event === 'pull_request' || event === 'merge_group')
    .sort((a, b) => b.id - a.id);
}

/** The last status that this job set in a run, if it got that far. */
async function stateLeftBy({ id, run_attempt = 1 }: Run, { github, key }: Job, head: string) {
  const ending = `/runs/${id}/attempts/${run_attempt}#sayso-${key}`;
  return (await statusesOn(github, head)).find(({ target_url }) => target_url?.endsWith(ending))?.state;
}

/** Whether slow tests made this run's review start after that of a later event. A re-run is a later event itself. */
export async function isSuperseded(job: Job, head: string): Promise<boolean> {
  if (!job.isPullsOwn || job.isRerun) return false;
  const [newest] = await testRunsOf(job, head);
  return newest !== undefined && newest.id > job.runId && (await stateLeftBy(newest, job, head)) !== undefined;
}

/**
 * The same runs once the newest has its results, or `running` if its review has yet to read the comments.
 * A review that has begun may have read them already, so its end is waited for.
 */
export async function settledRunsOf(job: Job, head: string): Promise<Run[] | 'running'> {
  for (let round = 0; ; round++) {
    const runs = await testRunsOf(job, head);
    const [newest] = runs;
    if (!newest || newest.status === 'completed') return runs;
    const state = await stateLeftBy(newest, job, head);
    const wait = WAITS_S[round];
    if (!state || !wait) return (state ?? 'pending') === 'pending' ? 'running' : runs;
    await sleep(wait * 1000);
  }
}
