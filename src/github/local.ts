import { spawnSync } from 'node:child_process';
import { InputError } from '../errors.js';
import { Repository } from '../git/repository.js';
import { Tree } from '../git/tree.js';
import type { ReviewOptions } from '../review.js';
import { connect, explain, type GitHub } from './client.js';
import { fetchChange } from './history.js';
import { pullOptions } from './pull-options.js';
import { readPull } from './pull.js';
import { configOf } from './settings.js';

/** `https://HOST/OWNER/REPO.git`, `ssh://git@HOST:22/OWNER/REPO` or `git@HOST:OWNER/REPO.git` */
const REMOTE = /^(?:(\w+):\/\/)?(?:[^@/]+@)?([^/:@]+)(:\d+(?=\/))?[/:]([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

/** The GitHub repository of a clone, and the remote that leads there. In a clone of a fork that is `upstream`. */
export async function githubOf(repository: Repository): Promise<{ github: GitHub; remote: string }> {
  for (const remote of ['upstream', 'origin']) {
    const url = await repository.attempt(['config', '--get', `remote.${remote}.url`]);
    const [, scheme = '', host, port = '', owner = '', repo = ''] = REMOTE.exec(url ?? '') ?? [];
    if (!host) continue;
    const serverUrl = scheme.startsWith('http')
      ? `${scheme}://${host}${port}`
      : `https://${host.replace(/^ssh\./, '')}`;
    return { github: connect({ serverUrl, ...apiOf(serverUrl), owner, repo }), remote };
  }
  throw new InputError('This repository has no remote on GitHub.', 'Add one called `origin`.');
}

/** As GitHub's own CLI does, this keeps a token for github.com away from any other host. */
function apiOf(serverUrl: string): { apiUrl: string; token?: string } {
  const { env } = process;
  const { host } = new URL(serverUrl);
  const isCloud = host === 'github.com' || host.endsWith('.ghe.com');
  const isNamed = env.GITHUB_SERVER_URL === serverUrl;
  const token =
    (isCloud || isNamed ? env.GH_TOKEN || env.GITHUB_TOKEN : env.GH_HOST === host && env.GH_ENTERPRISE_TOKEN) ||
    spawnSync('gh', ['auth', 'token', '--hostname', host], { encoding: 'utf8' }).stdout?.trim();
  const apiUrl = (isNamed && env.GITHUB_API_URL) || (isCloud ? `https://api.${host}` : `${serverUrl}/api/v3`);
  return { apiUrl, token: token || undefined };
}

/** Adds a pull request to the options: its commits, fetched as objects, its description, logs and CI results. */
export async function withPullRequest(options: ReviewOptions, number: string): Promise<ReviewOptions> {
  if (!/^#?\d+$/.test(number)) throw new InputError(`"${number}" is not a pull request's number.`, 'Write --pr 12.');
  const repository = await Repository.open(options.repo);
  const { github, remote } = await githubOf(repository);
  const pull = await readPull(github, Number(number.replace('#', ''))).catch((error: unknown) => {
    const { cause } = explain(error, 'pull-requests: read');
    throw new InputError(
      `Pull request ${number} of ${github.url} could not be read: ${cause}.`,
      'Check the number. For a private repository, run `gh auth login` or set GH_TOKEN.',
    );
  });
  // The tip of the base branch holds a merged pull request already.
  const ends = { ...pull, baseBranch: pull.open ? pull.baseBranch : undefined };
  const { base, head } = await fetchChange(repository, { name: remote, env: {} }, ends);
  const settings = { ...(await configOf(new Tree(repository, base))).github, wait: 0 };
  const found = await pullOptions(github, pull, { head, settings });
  return {
    ...options,
    ...found,
    base: options.base ?? base,
    head,
    body: options.body ?? found.body,
    logs: [...(options.logs ?? []), ...found.logs],
    fetchEnv: {},
  };
}
