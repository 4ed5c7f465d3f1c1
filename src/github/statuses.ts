import { headline } from '../render/headline.js';
import type { Report } from '../report/schema.js';
import { count } from '../support/count.js';
import type { GitHub } from './client.js';

export interface Status {
  context: string;
  state: 'success' | 'failure' | 'error' | 'pending';
  /** sayso's own words only, and so always under GitHub's 140 characters. */
  description: string;
}

/** The commit that a job reports on, and the link by which its statuses are known. */
export interface Claim {
  sha: string;
  /** Ends in `#` and the job's key. */
  url: string;
}

/** `neutral` would satisfy a required check, so `incomplete` is an error. */
const STATES = { pass: 'success', skipped: 'success', fail: 'failure', incomplete: 'error' } as const;

export const contexts = (name = 'sayso') => [`${name}/security`, `${name}/boundary-tests`] as const;

export const bothStatuses = (name: string, state: Status['state'], description: string): Status[] =>
  contexts(name).map((context) => ({ context, state, description }));

export function statusesOf(report: Report, name: string): Status[] {
  const [security, boundary] = contexts(name);
  const state = (verdict: keyof typeof STATES) => (report.enforced ? STATES[verdict] : 'success');
  return [
    { context: security, state: state(report.verdict), description: headline(report) },
    { context: boundary, state: state(report.checks.boundary.status), description: boundaryHeadline(report) },
  ];
}

function boundaryHeadline(report: Report): string {
  const { status } = report.checks.boundary;
  const own = <T extends { check: string }>(items: T[]) => items.filter(({ check }) => check === 'boundary');
  const [findings, gaps] = [own(report.findings), own(report.gaps)];
  const binding = report.boundary.filter(({ proposed }) => !proposed);
  const held = binding.filter(({ status }) => status === 'held').length;
  const verdict = status === 'skipped' ? 'pass' : status;
  if (verdict === 'pass' && binding.length + gaps.length === 0) return 'Nothing is protected yet: see `sayso protect`';
  const tally = binding.length > 0 ? `. ${held} of ${count(binding.length, 'invariant')} held` : '';
  return headline({ ...report, verdict, findings, gaps }) + tally;
}

/** Tries every status, whichever fails. */
export async function setStatuses({ api, at }: GitHub, { sha, url }: Claim, statuses: Status[]): Promise<void> {
  const failures: unknown[] = [];
  for (const status of statuses) {
    await api.repos
      .createCommitStatus({ ...at, sha, target_url: url, ...status })
      .catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

/** The newest hundred, newest first. */
export const statusesOn = async ({ api, at }: GitHub, sha: string) =>
  (await api.repos.listCommitStatusesForRef({ ...at, ref: sha, per_page: 100 })).data;

/**
 * Each run marks the commit as pending before it reads anything that can change, so the last to have done so knows the
 * most. An earlier run that finds a later one's mark leaves the posting to it. No clock is involved.
 */
export async function isOvertaken(github: GitHub, { sha, url }: Claim): Promise<boolean> {
  const newestFirst = await statusesOn(github, sha);
  const key = url.slice(url.lastIndexOf('#'));
  const marks = newestFirst.filter(({ state, target_url }) => state === 'pending' && target_url?.endsWith(key));
  return marks.findIndex(({ target_url }) => target_url === url) > 0;
}
