import * as core from '@actions/core';
import { bothStatuses, isOvertaken, setStatuses, type Claim, type Status } from '../statuses.js';
import { readJob, type Job } from './job.js';
import { attempt } from './log.js';

/**
 * Whoever marks a commit as pending owes it an answer. What is owed is kept with the runner, which starts the Action
 * once more when the job ends: also after a crash, a timeout or a cancellation.
 */
function owe(claim?: Claim, statuses?: Status[]): void {
  core.saveState('owed', claim ? JSON.stringify({ claim, statuses }) : '');
}

async function post({ github }: Job, claim: Claim, statuses: Status[]): Promise<boolean> {
  const set = () => setStatuses(github, claim, statuses).then(() => true);
  return (await attempt('set the statuses', 'statuses: write', set)) ?? false;
}

export async function markPending(job: Job, claim: Claim): Promise<void> {
  owe(claim, bothStatuses(job.inputs.name, 'error', 'Could not finish: the job ended early. Re-run it'));
  // A failure is reported once, with the answer.
  await setStatuses(job.github, claim, bothStatuses(job.inputs.name, 'pending', 'Reviewing')).catch(() => {});
}

/** Whether a later run has taken the commit over, and with it the debt. */
export async function isRelieved({ github }: Job, claim: Claim): Promise<boolean> {
  const overtaken = await isOvertaken(github, claim).catch(() => false);
  if (overtaken) owe();
  return overtaken;
}

/** Resolves to whether the statuses were set. */
export async function answer(job: Job, claim: Claim, statuses: Status[]): Promise<boolean> {
  owe(claim, statuses);
  const posted = await post(job, claim, statuses);
  if (posted) owe();
  return posted;
}

export async function payDebt(): Promise<void> {
  const owed = core.getState('owed');
  if (!owed) return;
  const { claim, statuses } = JSON.parse(owed) as { claim: Claim; statuses: Status[] };
  const job = readJob();
  if (!(await isRelieved(job, claim))) await post(job, claim, statuses);
}
