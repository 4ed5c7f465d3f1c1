import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../errors.js';
import type { Repository } from './repository.js';
import { Tree } from './tree.js';

/** The commits under review. */
export interface Range {
  repository: Repository;
  /** The tip of the base branch: the rules and the boundary tests come from here. */
  base: Tree;
  /** Where the change starts. */
  mergeBase: Tree;
  /** Where it ends. Uncommitted work is a commit on top of HEAD that no ref points at. */
  head: Tree;
  uncommitted: boolean;
}

export interface Commit {
  id: string;
  author: string;
  /** The whole message, trailers included. */
  message: string;
}

/** Without `base` the default branch is used, and without `head` the working tree. */
export async function resolveRange(repository: Repository, base?: string, head?: string): Promise<Range> {
  const [from, to] = [base ?? (await defaultBranch(repository)), head ?? 'HEAD'];
  const ends = await repository.attempt(['rev-parse', '--end-of-options', `${from}^{commit}...${to}^{commit}`]);
  const [, headCommit, baseCommit, mergeBase] = /^(\w+)\n(\w+)\n\^(\w+)/m.exec(ends ?? '') ?? [];
  if (!headCommit || !baseCommit || !mergeBase) {
    await requireCommit(repository, from, '--base');
    await requireCommit(repository, to, '--head');
    throw new InputError(
      `${base ?? 'The default branch'} and ${to} have no commit in common here.`,
      'If the clone is shallow, run `git fetch --unshallow`, or check out with `fetch-depth: 0`.',
    );
  }
  const working = head === undefined && !repository.bare ? await commitWorkingTree(repository, headCommit) : headCommit;
  const baseTree = new Tree(repository, baseCommit);
  return {
    repository,
    base: baseTree,
    mergeBase: mergeBase === baseCommit ? baseTree : new Tree(repository, mergeBase),
    head: new Tree(repository, working),
    uncommitted: working !== headCommit,
  };
}

export async function requireCommit(repository: Repository, ref: string, flag: string): Promise<string> {
  const commit = await repository.commitOf(ref);
  if (commit) return commit;
  throw new InputError(`"${ref}" is not a commit in this repository.`, `Fetch or commit it first, or correct ${flag}.`);
}

export async function defaultBranch(repository: Repository): Promise<string> {
  for (const ref of ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop']) {
    const commit = await repository.commitOf(ref);
    if (commit) return commit;
  }
  throw new InputError('The default branch could not be found.', 'Name the branch to compare with: --base REF.');
}

const NOBODY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'sayso'],
    [`GIT_${role}_EMAIL`, 'sayso@localhost'],
    [`GIT_${role}_DATE`, '2000-01-01T00:00:00Z'],
  ]),
) as Record<string, string>;

/** Commits whatever `stage` puts in a scratch index on top of `parent`. Moves no ref and leaves the real index alone. */
export async function commitAside(
  repository: Repository,
  parent: string,
  stage: (env: { GIT_INDEX_FILE: string }) => Promise<unknown>,
): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), 'sayso-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await stage(env);
    const tree = await repository.run(['write-tree'], { env });
    if (tree === (await repository.run(['rev-parse', `${parent}^{tree}`]))) return parent;
    return await repository.run(['commit-tree', '--no-gpg-sign', '-p', parent, tree], { env: NOBODY });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function commitWorkingTree(repository: Repository, parent: string): Promise<string> {
  return commitAside(repository, parent, (env) => {
    const index = join(repository.gitDir, 'index');
    if (existsSync(index)) {
      // With the real index's times git skips unchanged files, and still notices one edited in the same instant.
      copyFileSync(index, env.GIT_INDEX_FILE);
      const { atime, mtime } = statSync(index);
      utimesSync(env.GIT_INDEX_FILE, atime, mtime);
    }
    return repository.run(['-c', 'core.safecrlf=false', 'add', '--all'], { env });
  });
}

const MAX_COMMITS = 10_000;

/** The change's own commits, oldest first. */
export async function commitsIn({ repository, base, head }: Range): Promise<Commit[]> {
  const format = ['--encoding=UTF-8', '--format=%x00%an <%ae>%x00%B%x00'];
  const walk = ['--reverse', `--max-count=${MAX_COMMITS + 1}`, head.commit, `^${base.commit}`];
  const output = await repository.run(['rev-list', ...format, ...walk]);
  const commits = [...output.matchAll(/commit (\w+)\n\0([^\0]*)\0([^\0]*)\0/g)];
  if (commits.length > MAX_COMMITS) {
    throw new InputError(
      `The change has over ${MAX_COMMITS} commits, which is the limit.`,
      'Check that --base names the right branch, or squash them.',
    );
  }
  return commits
    .map(([, id = '', author = '', message = '']) => ({ id, author, message: message.trim() }))
    .filter(({ message }) => message !== '');
}
