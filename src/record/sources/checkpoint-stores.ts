import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Repository } from '../../git/repository.js';

export interface Checkpoint {
  id: string;
  repository: Repository;
  commit: string;
  /** Its folder in that commit, and the blob of each file in the folder. */
  folder: string;
  files: Map<string, string>;
}

/** A 12-digit id is a folder on one branch. A ULID has a ref of its own. */
const storeOf = (id: string) =>
  id.length === 12
    ? { ref: 'refs/heads/entire/checkpoints/v1', folder: `${id.slice(0, 2)}/${id.slice(2)}/` }
    : { ref: `refs/entire/checkpoints/${id.slice(-2)}/${id}`, folder: '' };

/** What a ref's name has in common with that of its remote-tracking copy. */
const suffix = (ref: string) => ref.slice(ref.indexOf('entire/checkpoints/')).toLowerCase();

/** Finds checkpoints under local and remote-tracking refs. */
export async function locate(repository: Repository, ids: string[]): Promise<Map<string, Checkpoint>> {
  const patterns = ['refs/entire/checkpoints', 'refs/heads/entire/checkpoints', 'refs/remotes/*/entire/checkpoints/**'];
  const refs = await repository.run([
    'for-each-ref',
    '--sort=-committerdate',
    '--format=%(objectname) %(refname)',
    ...patterns,
  ]);
  const found = new Map<string, Checkpoint>();
  for (const [commit = '', ref = ''] of refs.split('\n').map((line) => line.split(' '))) {
    const wanted = ids.filter((id) => !found.has(id) && suffix(storeOf(id).ref) === suffix(ref));
    if (wanted.length === 0) continue;
    const folders = wanted.map((id) => storeOf(id).folder);
    const listing = await repository.attempt([
      'ls-tree',
      '-r',
      '-z',
      '--full-tree',
      commit,
      '--',
      ...folders.filter(Boolean),
    ]);
    const blobs = [...(listing ?? '').matchAll(/(?<![^\0])\d+ blob (\w+)\t([^\0]+)\0/g)].map(
      ([, blob, path]) => [path!, blob!] as const,
    );
    for (const id of wanted) {
      const { folder } = storeOf(id);
      const files = new Map(
        blobs.filter(([path]) => path.startsWith(folder)).map(([path, blob]) => [path.slice(folder.length), blob]),
      );
      if (files.size > 0) found.set(id, { id, repository, commit, folder, files });
    }
  }
  return found;
}

const GIVE_UP_WHEN_STALLED = { GIT_HTTP_LOW_SPEED_LIMIT: '1', GIT_HTTP_LOW_SPEED_TIME: '30' };

/**
 * Fetches checkpoints from `origin` into the empty folder `scratch`. A store can hold gigabytes, so this takes no
 * history and only the blobs that are needed, which would leave the user's own repository shallow and partial.
 */
export async function fetchStores(
  source: Repository,
  ids: string[],
  scratch: string,
  fetchEnv: Record<string, string>,
): Promise<Map<string, Checkpoint>> {
  const url = await source.attempt(['remote', 'get-url', 'origin']);
  if (!url) return new Map();
  await source.run(['init', '--quiet', '--bare', '--template=', scratch]);
  const copy = await Repository.open(scratch);
  await copy.run([
    'config',
    'remote.origin.url',
    existsSync(resolve(source.dir, url)) ? resolve(source.dir, url) : url,
  ]);

  const env = { ...GIVE_UP_WHEN_STALLED, ...fetchEnv };
  const fetch = (wanted: string[], ...flags: string[]) =>
    wanted.length > 0 &&
    copy.attempt(['fetch', '--quiet', '--no-tags', '--filter=blob:none', ...flags, '--stdin', 'origin'], {
      env,
      input: `${wanted.join('\n')}\n`,
    });
  // A pattern may match nothing, where a plain name that is missing would fail the whole fetch.
  await fetch([...new Set(ids.map((id) => `+${storeOf(id).ref}*:${storeOf(id).ref}*`))], '--depth=1');
  const found = await locate(copy, ids);
  const files = [...found.values()].flatMap(({ files }) => [...files]);
  await fetch(
    files.filter(([path]) => /\.jsonl?(?:\.\d+)?$/.test(path)).map(([, blob]) => blob),
    '--negotiation-tip=refs/none/*',
  );
  return found;
}
