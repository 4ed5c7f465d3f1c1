import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, messageOf } from '../../errors.js';
import { LIMITS, pastLimit, tooLarge } from '../limits.js';
import { readAmong, readEntry, readIfLog, type Entry } from '../read/entries.js';
import type { Transcript } from '../steps/transcript.js';

const REMEDY = 'Name a log file, a folder, a glob or an archive that you can read.';
const CHUNK_BYTES = 2 ** 18;

const onDisk = (path: string): Entry => ({
  path,
  *open() {
    let handle: number | undefined;
    try {
      if (statSync(path).size > LIMITS.logBytes) throw tooLarge(path, 'one log', LIMITS.logBytes);
      handle = openSync(path, 'r');
      for (;;) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const length = readSync(handle, chunk);
        if (length === 0) return;
        // A pipe gives little at a time, and a slice would keep the whole chunk in memory.
        yield length === CHUNK_BYTES ? chunk : Buffer.from(chunk.subarray(0, length));
      }
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError(`${path} could not be read: ${messageOf(error)}.`, REMEDY);
    } finally {
      if (handle !== undefined) closeSync(handle);
    }
  },
});

export function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Reads a file with its sub-agents' files, a folder, or a glob. */
export async function readPath(path: string): Promise<Transcript[]> {
  const stat = statOf(path);
  if (stat?.isDirectory()) return readAmong(path, filesUnder(path).map(onDisk));
  if (!stat) return readAmong(path, (await expand(path)).map(onDisk));
  const logs = await readEntry(onDisk(path));
  for (const file of subagentFiles(path, logs[0]?.session)) logs.push(...(await readIfLog(onDisk(file))));
  return logs;
}

/** Claude Code keeps them in `SESSION/subagents/` beside the session's file, and Gemini CLI in `SESSION/`. */
function subagentFiles(path: string, session = ''): string[] {
  const folders = [join(basename(path, '.jsonl'), 'subagents'), ...(/^[\w-]{32,}$/.test(session) ? [session] : [])];
  const folder = folders.map((name) => join(dirname(path), name)).find((folder) => statOf(folder)?.isDirectory());
  return folder ? filesUnder(folder).filter((file) => file.endsWith('.jsonl')) : [];
}

/** Symbolic links are not followed: a pull request could point one anywhere. */
export function filesUnder(top: string, depth = Infinity): string[] {
  const files: string[] = [];
  const folders: [string, number][] = [[top, 1]];
  for (const [folder, level] of folders) {
    for (const entry of listFolder(folder)) {
      const path = join(folder, entry.name);
      if (entry.isFile()) files.push(path);
      else if (entry.isDirectory() && level < depth && !['.git', 'node_modules'].includes(entry.name))
        folders.push([path, level + 1]);
    }
    if (files.length > LIMITS.files) throw pastLimit(top, `a folder may hold ${LIMITS.files} files`);
  }
  return files.sort();
}

function listFolder(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw new InputError(`${folder} could not be read: ${messageOf(error)}.`, REMEDY);
  }
}

async function expand(pattern: string): Promise<string[]> {
  const { default: picomatch } = await import('picomatch');
  const { base, glob, isGlob } = picomatch.scan(pattern);
  if (!isGlob) throw new InputError(`${pattern} does not exist.`, REMEDY);
  const top = base || '.';
  const matches = picomatch(glob, { dot: true });
  const depth = glob.includes('**') ? Infinity : glob.split('/').length;
  const prefix = join(top, 'x').length - 1;
  const files = statOf(top)?.isDirectory() ? filesUnder(top, depth).filter((file) => matches(file.slice(prefix))) : [];
  if (files.length === 0) throw new InputError(`No file matches ${pattern}.`, REMEDY);
  return files;
}
