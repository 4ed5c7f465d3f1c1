import type { Repository } from './repository.js';

/** One step of a branch's own line: a merged pull request, a squashed one or a direct commit. */
export interface Landed {
  commit: string;
  base: string;
  head: string;
  subject: string;
  /** A merge commit's message, which often repeats the description. */
  body?: string;
}

/** Newest first. With `eachCommit`, merges are opened up and every commit stands alone. */
export async function landedChanges(
  repository: Repository,
  tip: string,
  last: number,
  eachCommit: boolean,
): Promise<Landed[]> {
  const walk = [eachCommit ? '--no-merges' : '--first-parent', '--min-parents=1', `--max-count=${last}`];
  const output = await repository.run([
    'rev-list',
    ...walk,
    '--encoding=UTF-8',
    '--format=%x00%P%x00%s%x00%b%x00',
    tip,
  ]);
  return [...output.matchAll(/commit (\w+)\n\0(\w+)(?: (\w+))?(?: \w+)*\0([^\0]*)\0([^\0]*)\0/g)].map(
    ([, commit = '', base = '', merged, subject = '', body]) => ({
      commit,
      base,
      head: merged ?? commit,
      subject,
      body: merged && body,
    }),
  );
}
