import { exitStatus } from '../../report/verdict.js';
import { applyAcceptances } from '../conversation/accept.js';
import { recall } from '../conversation/memory.js';
import { readComments, voiceOf, type Voice } from '../conversation/thread.js';
import { findPull, readPull } from '../pull.js';
import { statusesOf } from '../statuses.js';
import { converse } from './converse.js';
import { answer, claimOn, isRelieved, markPending } from './debt.js';
import { forBase, keepTestJob, NO_TEST_JOB, testJobOfEarlierRun, testJobOfThisRun, type TestJob } from './handover.js';
import type { Job } from './job.js';
import { judgeChange } from './judge.js';
import { attempt, say } from './log.js';
import { deliver } from './outputs.js';
import { isSuperseded } from './runs.js';
import type { Target } from './target.js';

/** Reviews and posts. Every event takes this one way, and no verdict rests on an earlier one. */
export async function runReviewJob(job: Job, event: Target): Promise<void> {
  const testJob = await findTestJob(job, event);
  if (testJob === 'running') return say('Nothing to do: the tests are still running, and a review will follow them.');
  if (testJob) keepTestJob(job, testJob);
  const claim = claimOn(job, event.head);
  const isOlder = await isSuperseded(job, event.head).catch(() => false);
  const owner = await otherOwner(job, event).catch(() => undefined);
  const mayPost = isOlder || owner !== undefined || (await markPending(job, claim, event.pull?.fork));

  const target = await refresh(job, event);
  const { pull } = target;
  const voice = pull && (await voiceOf(job.github, pull.number, job.key));
  const lastRun = job.inputs.model ? (await listen(voice))?.memory?.run : undefined;
  const { config, files, ...judged } = await judgeChange({
    job,
    target,
    testJob: testJob && forBase(testJob, target.baseBranch),
    lastRun,
  });

  // The review may have taken minutes, in which people comment and agents push.
  const heard = await listen(voice);
  const conversation = pull && heard && { ...heard, pull, settings: config.github };
  const accepted = conversation && (await applyAcceptances(judged.report, conversation));
  const { report } = accepted ?? judged;
  deliver(job, report);
  // Other events run on the default branch, whose checks should not turn red for a pull request.
  process.exitCode = job.isPullsOwn ? exitStatus(report) : 0;

  if (!mayPost) return say("Nothing was posted, since a fork's token is read-only. This job carries the verdict.");
  if (isOlder || (await isRelieved(job, claim)))
    return say('Nothing was posted, since a later run has taken this commit over.');
  const head = (await readAfresh(job, target))?.head ?? target.head;
  const isNews = target.queued ? report.verdict !== 'pass' : head === target.head;
  if (accepted && isNews) await converse(job, target, conversation, accepted, files);
  if (owner) return say(`No status was set, since this commit's are those of pull request ${owner}.`);
  const isAnswered = await answer(job, claim, statusesOf(report, job.inputs.name));
  if (!isAnswered && !job.isPullsOwn) process.exitCode = 2;
}

/** Statuses belong to a commit. A pull request into a branch with laxer rules must not earn another its pass. */
async function otherOwner({ github }: Job, { number, head, baseBranch, defaultBranch }: Target) {
  if (!defaultBranch || baseBranch === defaultBranch) return undefined;
  const pull = await findPull(github, head, defaultBranch);
  return pull?.baseBranch === defaultBranch && pull.number !== number ? pull.number : undefined;
}

/** Undefined where this job is to run the tests itself. */
async function findTestJob(job: Job, event: Target): Promise<TestJob | 'running' | undefined> {
  const { mode, tests } = job.inputs;
  if (job.isPullsOwn) return mode === 'review' || tests ? testJobOfThisRun(job) : undefined;
  const earlier = await testJobOfEarlierRun(job, event);
  // No further event of this kind follows the tests.
  return earlier === 'running' && job.event === 'pull_request_target' ? NO_TEST_JOB : earlier;
}

/** A re-run replays the old event, whose description and base branch may have changed. The commit stays the event's. */
async function refresh(job: Job, target: Target): Promise<Target> {
  const pull = await readAfresh(job, target);
  if (!pull) return target;
  if (target.queued) return { ...target, pull };
  return { ...target, pull: { ...pull, head: target.head }, baseBranch: pull.baseBranch };
}

async function readAfresh({ github }: Job, { number }: Target) {
  return number ? attempt('read the pull request', 'pull-requests: read', () => readPull(github, number)) : undefined;
}

async function listen(voice?: Voice) {
  const comments = voice && (await attempt('read the comments', 'pull-requests: read', () => readComments(voice)));
  return comments && { voice, comments, memory: recall(voice, comments) };
}
