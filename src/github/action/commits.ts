import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '../../git/repository.js';
import { fetchChange, gitCredentials, type Ends, type Remote } from '../history.js';
import type { Job } from './job.js';

export interface Commits {
  repository: Repository;
  base: string;
  head: string;
  remote: Remote;
}

/** Brings the change into the job's checkout or, if it has none, into a bare repository. Nothing is checked out. */
export async function fetchCommits({ github, workspace, temp }: Job, ends: Ends): Promise<Commits> {
  const hasCheckout = existsSync(join(workspace, '.git'));
  const repository = await Repository.open(hasCheckout ? workspace : bareRepository(temp, github.url));
  const hasOrigin = await repository.attempt(['remote', 'get-url', 'origin']);
  const remote = { name: hasOrigin ? 'origin' : github.url, env: gitCredentials(github) };
  return { repository, ...(await fetchChange(repository, remote, ends)), remote };
}

function bareRepository(temp: string, origin: string): string {
  const cwd = mkdtempSync(join(temp, 'sayso-objects-'));
  execFileSync('git', ['init', '--quiet', '--bare'], { cwd });
  execFileSync('git', ['remote', 'add', 'origin', origin], { cwd });
  return cwd;
}
