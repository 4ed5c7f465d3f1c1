import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../errors.js';
import type { Repository } from '../git/repository.js';
import type { Site } from './client.js';

/** Where a change starts and ends on GitHub. With `baseBranch`, its tip is taken in place of `base`. */
export interface Ends {
  head: string;
  base: string;
  baseBranch?: string;
}

export interface Remote {
  /** The name of a remote, or a URL. */
  name: string;
  env: Record<string, string>;
}

const DEPTHS = ['--depth=50', '--depth=1000', '--unshallow'];
const QUIETLY = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
const PAST_TIMEOUT_MS = 30_000;
const GIVE_UP_ON_STALL = { GIT_HTTP_LOW_SPEED_LIMIT: '1', GIT_HTTP_LOW_SPEED_TIME: '120' };

/** Lends git the token for GitHub's own host, without writing it to disk or to a command line. */
export function gitCredentials({ serverUrl, token }: Site): Record<string, string> {
  if (!token) return {};
  const key = `http.${serverUrl}/.extraheader`;
  return {
    GIT_CONFIG_COUNT: '2',
    // An empty value drops the header that a checkout left behind: GitHub refuses two.
    GIT_CONFIG_KEY_0: key,
    GIT_CONFIG_VALUE_0: '',
    GIT_CONFIG_KEY_1: key,
    GIT_CONFIG_VALUE_1: `Authorization: basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
  };
}

/** Fetches both ends, as objects only, and enough history to be sure of their merge base. */
export async function fetchChange(
  repository: Repository,
  remote: Remote,
  { head, baseBranch, ...ends }: Ends,
): Promise<{ base: string; head: string }> {
  const [name, env] = [remote.name, { ...GIVE_UP_ON_STALL, ...remote.env }];
  const branch = `refs/heads/${baseBranch}`;
  const refs = baseBranch && (await repository.attempt(['ls-remote', name, branch], { env }));
  const tip = refs?.split('\n').find((line) => line.endsWith(`\t${branch}`));
  const base = tip?.split('\t')[0] ?? ends.base;
  if (await hasHistory(repository, base, head)) return { base, head };

  // A depth would cut a full clone short. The refs tell the server, on the next round, what is here already.
  const partial = shallowCommits(repository).size > 0 || !(await repository.commitOf('HEAD'));
  const wanted = partial ? [`+${base}:refs/sayso/base`, `+${head}:refs/sayso/head`] : [base, head];
  for (const depth of partial ? DEPTHS : ['--no-prune']) {
    const fetch = () => repository.run(['fetch', ...QUIETLY, depth, name, ...wanted], { env });
    try {
      await fetch().catch(fetch);
    } catch (error) {
      throw new InputError(
        `The commits of the pull request could not be fetched: ${messageOf(error)}`,
        'Check that the token has `contents: read` and re-run, or check out with `fetch-depth: 0`.',
      );
    }
    if (await hasHistory(repository, base, head)) break;
  }
  return { base, head };
}

/**
 * Deepens a shallow clone until it has `count` commits behind the change, in which earlier security fixes are found.
 * False if that failed or took too long: the clone is then as it was.
 */
export async function fetchPast(repository: Repository, remote: Remote, { base, head }: Ends, count: number) {
  const cut = shallowCommits(repository);
  const start = cut.size > 0 && count > 0 && (await repository.attempt(['merge-base', base, head]));
  if (!start) return true;
  const past = await repository.run(['rev-list', `--max-count=${count}`, start, '--']);
  if (!past.split('\n').some((commit) => cut.has(commit))) return true;
  // Unlike `--depth`, this never shortens what the change itself needs.
  const fetch = ['fetch', ...QUIETLY, `--deepen=${count}`, remote.name, `+${base}:refs/sayso/base`];
  const signal = AbortSignal.timeout(PAST_TIMEOUT_MS);
  return (await repository.attempt(fetch, { env: { ...GIVE_UP_ON_STALL, ...remote.env }, signal })) !== undefined;
}

/** A shallow clone can give a wrong merge base, unless no commit between the two ends has lost its parents. */
async function hasHistory(repository: Repository, base: string, head: string): Promise<boolean> {
  const between = await repository.attempt(['rev-list', `${base}...${head}`, '--']);
  const cut = shallowCommits(repository);
  return between?.split('\n').every((commit) => !cut.has(commit)) ?? false;
}

function shallowCommits({ gitDir }: Repository): Set<string> {
  const path = join(gitDir, 'shallow');
  return new Set(existsSync(path) ? readFileSync(path, 'utf8').match(/\w+/g) : []);
}
