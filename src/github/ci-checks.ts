import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHubSettings } from '../policy/settings/github.js';
import type { IndependentRun } from '../report/schema.js';
import { explain, type GitHub } from './client.js';

const POLL_MS = 10_000;
/** `skipped` and `neutral` satisfy GitHub, but prove nothing about the tests. */
const OUTCOMES: Record<string, IndependentRun['outcome']> = { success: 'passed', failure: 'failed' };

/** What the configured CI checks say of a commit, after waiting for those that are still running. */
export async function ciRuns(
  github: GitHub,
  sha: string,
  { checks, wait }: Pick<GitHubSettings, 'checks' | 'wait'>,
): Promise<{ runs: IndependentRun[]; notices: string[] }> {
  const deadline = Date.now() + wait * 1000;
  const runs: IndependentRun[] = [];
  const notices: string[] = [];
  for (const { name, kind } of checks) {
    try {
      let conclusion = await conclusionOf(github, sha, name);
      while ((conclusion ?? 'pending') === 'pending' && Date.now() < deadline) {
        await sleep(Math.min(POLL_MS, deadline - Date.now()));
        conclusion = await conclusionOf(github, sha, name);
      }
      const outcome = OUTCOMES[conclusion ?? ''];
      if (outcome) runs.push({ name, kind, outcome, output: `The check ${name} ${outcome} on ${sha.slice(0, 7)}.` });
      else notices.push(`The check \`${name}\` gave no result: it is ${conclusion ?? 'not on this commit'}.`);
    } catch (error) {
      const { cause, remedy } = explain(error, 'checks: read');
      notices.push(`The check \`${name}\` could not be read: ${cause}. ${remedy}`);
    }
  }
  return { runs, notices };
}

async function conclusionOf({ api, at }: GitHub, ref: string, name: string): Promise<string | undefined> {
  const { data } = await api.checks.listForRef({ ...at, ref, check_name: name, per_page: 100 });
  const [newest] = data.check_runs.sort((a, b) => b.id - a.id);
  if (newest) return newest.conclusion ?? 'pending';
  const statuses = await api.paginate(api.repos.listCommitStatusesForRef, { ...at, ref, per_page: 100 });
  return statuses.find(({ context }) => context === name)?.state;
}
