// Entire keeps an agent's session in git, and names it in a trailer of each commit that the session made.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { InputError } from '../../errors.js';
import type { Commit } from '../../git/range.js';
import type { Repository } from '../../git/repository.js';
import { Tree } from '../../git/tree.js';
import { object, parseJson, string } from '../json.js';
import type { Transcript } from '../steps/transcript.js';
import { readFromGit } from './blobs.js';
import { fetchStores, locate, type Checkpoint } from './checkpoint-stores.js';

const TRAILER = /^[ \t]*Entire-Checkpoint:[ \t]*([\da-f]{12}|[\dA-HJKMNP-TV-Z]{26})[ \t\r]*$/gim;
const TRANSCRIPT = /(?:^|\/)(?:full\.jsonl|agent-[\w-]+\.jsonl)$/;

/** The sessions that the commits name. With `fetchEnv`, those that are not here are fetched from `origin`. */
export async function checkpointLogs(repository: Repository, commits: Commit[], fetchEnv?: Record<string, string>) {
  const named = commits.flatMap(({ message }) => [...message.matchAll(TRAILER)].map(([, id]) => id!));
  const ids = [...new Set(named.map((id) => (id.length === 12 ? id.toLowerCase() : id.toUpperCase())))];
  const found = { logs: [] as Transcript[], notices: [] as string[] };
  if (ids.length === 0) return found;

  const checkpoints = await locate(repository, ids);
  const missing = () => ids.filter((id) => !checkpoints.has(id));
  const scratch = fetchEnv && missing().length > 0 ? mkdtempSync(join(tmpdir(), 'sayso-checkpoints-')) : undefined;
  try {
    if (scratch)
      for (const [id, checkpoint] of await fetchStores(repository, missing(), scratch, fetchEnv!))
        checkpoints.set(id, checkpoint);
    for (const { checkpoint, path } of await newestSessions(ids.flatMap((id) => checkpoints.get(id) ?? []))) {
      try {
        found.logs.push(...(await readTranscript(checkpoint, path)));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        found.notices.push(`${error.message} It was not used as a log.`);
      }
    }
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
  if (missing().length > 0) found.notices.push(unreachable(missing(), scratch !== undefined));
  return found;
}

/** Each checkpoint repeats its sessions from their start, so of each session only the last copy is read. */
async function newestSessions(checkpoints: Checkpoint[]) {
  const trees = new Map(checkpoints.map(({ repository, commit }) => [commit, new Tree(repository, commit)]));
  const copies = await Promise.all(
    checkpoints.flatMap((checkpoint) =>
      [...checkpoint.files.keys()]
        .filter((path) => TRANSCRIPT.test(path))
        .map(async (path) => {
          const about = posix.join(checkpoint.folder, posix.dirname(path), 'metadata.json');
          const tree = checkpoints.length > 1 ? trees.get(checkpoint.commit) : undefined;
          const text = await tree?.read(about).catch(() => undefined);
          const { session_id: session, created_at: created } = object(parseJson(text ?? ''));
          const key = `${string(session) ?? `${checkpoint.id}/${path}`} ${posix.basename(path)}`;
          return { checkpoint, path, key, time: Date.parse(string(created) ?? '') || 0 };
        }),
    ),
  );
  return new Map(copies.sort((a, b) => a.time - b.time).map((copy) => [copy.key, copy])).values();
}

/** A long log continues in `full.jsonl.001` and so on. */
function readTranscript({ repository, id, files }: Checkpoint, path: string): Promise<Transcript[]> {
  const parts = [...files.keys()].filter((name) => name.replace(/\.\d{3}$/, '') === path).sort();
  const blobs = parts.map((part) => files.get(part)!);
  return readFromGit(repository, `checkpoint-${id}/${path}`, blobs);
}

function unreachable(ids: string[], triedOrigin: boolean): string {
  const which =
    ids.length > 1 ? `${ids.length} checkpoints, from \`${ids[0]}\` on, are` : `Checkpoint \`${ids[0]}\` is`;
  const refspec = ids[0]!.length === 12 ? 'entire/checkpoints/v1' : "'refs/entire/*:refs/entire/*'";
  const remedy = triedOrigin ? ' and could not be fetched from `origin`' : `; try \`git fetch origin ${refspec}\``;
  return `${which} not in this repository${remedy}.`;
}
