import * as core from '@actions/core';
import { statusOf } from '../client.js';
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

export const claimOn = ({ runUrl, key }: Job, sha: string): Claim => ({ sha, url: `${runUrl}#sayso-${key}` });

/** The answer if the job gives no other. Without one, an earlier pass would stand or a ruleset wait. */
export const oweError = (job: Job, claim: Claim): void =>
  owe(claim, bothStatuses(job.inputs.name, 'error', 'Could not finish: the job ended early. Re-run it'));

/** Resolves to false for a fork's read-only token. Any other failure is reported once, with the answer. */
export async function markPending(job: Job, claim: Claim, isFork = false): Promise<boolean> {
  const { github, inputs, event } = job;
  oweError(job, claim);
  try {
    await setStatuses(github, claim, bothStatuses(inputs.name, 'pending', 'Reviewing'));
    return true;
  } catch (error) {
    const isReadOnly = isFork && event === 'pull_request' && statusOf(error) === 403;
    if (isReadOnly) owe();
    return !isReadOnly;
  }
}

/** Whether a later run has taken the commit over, and with it the debt. */
export async function isRelieved({ github }: Job, claim: Claim): Promise<boolean> {
  const overtaken = await isOvertaken(github, claim).catch(() => false);
  if (overtaken) owe();
  return overtaken;
}

/** Resolves to whether nothing is owed any more. */
export async function answer(job: Job, claim: Claim, statuses: Status[]): Promise<boolean> {
  owe(claim, statuses);
  const set = () => setStatuses(job.github, claim, statuses).then(() => true);
  const isPaid = (await isRelieved(job, claim)) || (await attempt('set the statuses', 'statuses: write', set));
  if (isPaid) owe();
  return isPaid ?? false;
}

export async function payDebt(): Promise<void> {
  const owed = core.getState('owed');
  if (!owed) return;
  const { claim, statuses } = JSON.parse(owed) as { claim: Claim; statuses: Status[] };
  await answer(readJob(), claim, statuses);
}
