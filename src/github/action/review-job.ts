import { exitStatus } from '../../report/verdict.js';
import { applyAcceptances } from '../conversation/accept.js';
import { recall } from '../conversation/memory.js';
import { readComments, voiceOf } from '../conversation/thread.js';
import { readPull } from '../pull.js';
import { statusesOf } from '../statuses.js';
import { converse } from './converse.js';
import { answer, isRelieved, markPending } from './debt.js';
import { keepTestJob, NO_TEST_JOB, testJobOfEarlierRun, testJobOfThisRun, type TestJob } from './handover.js';
import type { Job } from './job.js';
import { judgeChange } from './judge.js';
import { attempt, say } from './log.js';
import { deliver } from './outputs.js';
import type { Target } from './target.js';

/** Reviews and posts. Every event takes this one way, and nothing but the commits is taken from an earlier verdict. */
export async function runReviewJob(job: Job, target: Target): Promise<void> {
  const { github, inputs, key } = job;
  const testJob = await findTestJob(job, target);
  if (testJob === 'running') return say('Nothing to do: the tests are still running, and a review will follow them.');
  if (testJob) keepTestJob(job, testJob);
  const claim = { sha: target.head, url: `${job.runUrl}#sayso-${key}` };
  await markPending(job, claim);

  // A re-run replays the old event, so the description and the base branch are read afresh.
  const { number } = target;
  const read = async () =>
    number === undefined
      ? undefined
      : attempt('read the pull request', 'pull-requests: read', () => readPull(github, number));
  const pull = (await read()) ?? target.pull;
  const voice = pull && (await voiceOf(github, pull.number, key));
  const listen = async () => voice && attempt('read the comments', 'pull-requests: read', () => readComments(voice));
  const lastRun = voice && inputs.model ? recall(voice, (await listen()) ?? [])?.run : undefined;
  const ends = pull && !target.queued ? { ...target, baseBranch: pull.baseBranch } : target;
  const { config, files, ...judged } = await judgeChange({ job, target: ends, pull, testJob, lastRun });

  // The review may have taken minutes, in which people comment and agents push.
  const comments = await listen();
  const conversation = voice &&
    comments && { voice, pull, settings: config.github, comments, memory: recall(voice, comments) };
  const accepted = conversation && (await applyAcceptances(judged.report, conversation));
  const { report } = accepted ?? judged;
  deliver(job, report);

  let isPosted = true;
  if (await isRelieved(job, claim)) {
    say('A later run has taken this commit over, and will post.');
  } else {
    const head = (await read())?.head ?? pull?.head;
    const isCurrent = target.queued ? report.verdict !== 'pass' : head === target.head;
    if (accepted && isCurrent) await converse(job, target, conversation, accepted, files);
    isPosted = await answer(job, claim, statusesOf(report, inputs.name));
  }
  // Other events run on the default branch, whose checks should not turn red for a pull request.
  process.exitCode = job.isPullsOwn ? exitStatus(report) : isPosted ? 0 : 2;
}

/** Undefined where this job is to run the tests itself. */
async function findTestJob(job: Job, { head }: Target): Promise<TestJob | 'running' | undefined> {
  const { mode, tests } = job.inputs;
  if (job.isPullsOwn) return mode === 'review' || tests ? testJobOfThisRun(job) : undefined;
  const earlier = await testJobOfEarlierRun(job, head);
  // No further event of this kind follows the tests.
  return earlier === 'running' && job.event === 'pull_request_target' ? NO_TEST_JOB : earlier;
}
