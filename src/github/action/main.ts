import * as core from '@actions/core';
import { InputError } from '../../errors.js';
import { explain, statusOf } from '../client.js';
import { claimOn, oweError, payDebt } from './debt.js';
import { readJob } from './job.js';
import { fail, say } from './log.js';
import { runReviewJob } from './review-job.js';
import { awaitedCommit, locate } from './target.js';
import { runTestJob } from './test-job.js';

/** The runner starts the same file twice: for the step, and again when the job ends. */
export async function runAction(): Promise<void> {
  const hasRun = core.getState('started') !== '';
  core.saveState('started', 'true');
  try {
    await (hasRun ? payDebt() : runStep());
  } catch (error) {
    if (!hasRun) core.setOutput('verdict', 'incomplete');
    const stack = error instanceof Error ? error.stack : String(error);
    fail(error instanceof InputError ? `${error.message} ${error.remedy}` : `sayso could not finish: ${stack}`, 2);
  }
}

async function runStep(): Promise<void> {
  const job = readJob();
  const target = await locate(job).catch((error: unknown) => {
    const sha = awaitedCommit(job);
    if (sha) oweError(job, claimOn(job, sha));
    if (statusOf(error) === undefined) throw error;
    const { cause, remedy } = explain(error, 'pull-requests: read');
    throw new InputError(`The pull request could not be found: ${cause}.`, remedy);
  });
  if ('skip' in target) say(`Nothing to do: ${target.skip}.`);
  else await (job.inputs.mode === 'test' ? runTestJob(job, target) : runReviewJob(job, target));
}
