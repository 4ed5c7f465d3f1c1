// What the commits at and below one commit said and did. Plumbing only, which the user's settings do not reach.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Tree } from './tree.js';

export interface PastCommit {
  id: string;
  /** Its first parent. */
  parent: string;
  isMerge: boolean;
  message: string;
}

const MAX_LISTED = 5000;
/** A partial clone would otherwise fetch what it lacks, one commit at a time. */
const env = { GIT_ALLOW_PROTOCOL: '', GIT_DIFF_OPTS: '' };

/**
 * Newest first, up to `depth` steps back along the branch's own line. A commit with no parent here, as at the edge of
 * a shallow clone, seems to add everything and is left out.
 */
async function walk({ repository, commit }: Tree, depth: number, filters: string[], paths: string[] = []) {
  const format = ['--encoding=UTF-8', '--format=%x00%P%x00%B%x00', '--min-parents=1', `--max-count=${MAX_LISTED}`];
  const range = ['--ignore-missing', commit, `^${commit}~${depth}`, '--', ...paths];
  // Matching bytes is several times faster than matching characters.
  const output = await repository.attempt(['rev-list', ...format, ...filters, ...range], {
    env: { ...env, LC_ALL: 'C' },
  });
  return [...(output?.matchAll(/commit (\w+)\n\0(\w+)( [\w ]+)?\0([^\0]*)\0/g) ?? [])].map(
    ([, id = '', parent = '', others, message = '']): PastCommit => ({ id, parent, isMerge: !!others, message }),
  );
}

/** Its messages quote whole changelogs, megabytes in all. git can only say which authors to keep. */
const NOT_DEPENDABOT = '([^]]|([^t]|[^o]t|[^b]ot)\\[bot]) <';

/** `pattern` is a POSIX extended one, and case does not count. */
export const commitsSaying = (tree: Tree, depth: number, pattern: string) =>
  walk(tree, depth, ['--extended-regexp', '--regexp-ignore-case', `--grep=${pattern}`, `--author=${NOT_DEPENDABOT}`]);

export const commitsTouching = (tree: Tree, depth: number, paths: string[]) =>
  walk(tree, depth, ['--no-merges'], paths);

const PATCH = [
  ...['--patch', '--unified=3', '--inter-hunk-context=0', '--text', '--no-renames', '--diff-filter=AM'],
  ...['--no-ext-diff', '--no-textconv', '--diff-algorithm=myers', '--indent-heuristic', '--ignore-space-change'],
];

/** A commit whose files the clone lacks ends git, which is started again after it, so many times. */
const MAX_RESTARTS = 4;

export interface Patches {
  /** By the commit's id. */
  texts: Map<string, string>;
  isComplete: boolean;
}

/** What each commit did to the files that match the globs. A merge is compared with its first parent. */
export async function patchesOf({ repository }: Tree, commits: PastCommit[], globs: string[]): Promise<Patches> {
  const patches = { texts: new Map<string, string>(), isComplete: true };
  for (let [rest, restarts] = [commits, 0]; rest.length > 0 && restarts <= MAX_RESTARTS; restarts++) {
    const child = repository.start(['diff-tree', '--stdin', '--always', '-r', ...PATCH, '--', ...globs], {
      env: { ...env, GIT_LITERAL_PATHSPECS: '0' },
    });
    child.stdin.on('error', () => {}).end(rest.map(({ id, parent }) => `${id} ${parent}\n`).join(''));
    child.stderr.resume();
    const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
    // Every line of a file has a sign or a space before it, so a bare id is git's own.
    const [, ...parts] = `\n${output}`.split(/\n([\da-f]{40,64})(?=\n)/);
    for (let at = 0; at < parts.length; at += 2) patches.texts.set(parts[at]!, parts[at + 1]!);
    if (child.exitCode === 0) break;
    patches.isComplete = false;
    rest = rest.slice(Math.max(1, parts.length / 2));
  }
  return patches;
}
