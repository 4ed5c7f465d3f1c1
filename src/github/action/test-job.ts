import * as core from '@actions/core';
import { parseShard } from '../../checks/boundary/shard.js';
import { InputError } from '../../errors.js';
import { exitStatus } from '../../report/verdict.js';
import { review } from '../../review.js';
import { fetchCommits } from './commits.js';
import { Handover, handOver } from './handover.js';
import type { Job } from './job.js';
import { junitRuns } from './junit.js';
import { say } from './log.js';
import { show } from './outputs.js';
import type { Target } from './target.js';

/** Runs the pull request's code and posts nothing. The job's conclusion is its answer; the handover explains it. */
export async function runTestJob(job: Job, target: Target): Promise<void> {
  if (!job.isPullsOwn) {
    throw new InputError(
      `sayso does not run a pull request's code on \`${job.event}\`, where the repository's secrets are within reach.`,
      'Run `mode: test` on `pull_request` and `merge_group`.',
    );
  }
  const shard = job.inputs.shard === undefined ? undefined : parseShard(job.inputs.shard);
  const { repository, base, head } = await fetchCommits(job, target);
  const runs = junitRuns(job);
  const report = await review({ repo: repository.dir, base, head, only: ['boundary'], shard, runs, onProgress: say });
  core.setOutput('results', handOver(job, Handover.parse({ ...report, head, into: target.baseBranch, shard })));
  for (const { id, status, output } of report.boundary) {
    if (status !== 'held' && output) say(`The output of ${id}:\n${output}`);
  }
  show(job, report);
  process.exitCode = exitStatus(report);
}
