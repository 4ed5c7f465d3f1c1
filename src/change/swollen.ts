import { InputError } from '../errors.js';
import type { Range } from '../git/range.js';
import type { Tree } from '../git/tree.js';
import { MAX_FILES } from './limits.js';

const PATIENCE_MS = 1000;
const MAX_NEW_ENTRIES = 10 * MAX_FILES;

/**
 * A few trees that each name the next ten times hold billions of files, and git collects a whole diff before it prints
 * any. So beside a diff that is slow to come the head's entries are counted, and the diff is stopped if they are too many.
 */
export async function unlessSwollen<T>(range: Range, diff: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const watch = async () => {
    const most = (await entriesIn(range.mergeBase, Infinity, stop.signal)) + MAX_NEW_ENTRIES;
    if ((await entriesIn(range.head, most, stop.signal)) <= most) return;
    const problem = `The change adds over ${MAX_NEW_ENTRIES} files and folders, and the limit is ${MAX_FILES} files.`;
    stop.abort(new InputError(problem, 'Check that --base names the right branch, or split the change.'));
  };
  const timer = setTimeout(() => void watch(), PATIENCE_MS);
  try {
    return await diff(stop.signal);
  } catch (error) {
    throw stop.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

/** Stops counting past `most`. */
async function entriesIn({ repository, commit }: Tree, most: number, signal: AbortSignal): Promise<number> {
  if (signal.aborted) return 0;
  const child = repository.start(['ls-tree', '-r', '-t', '-z', '--name-only', commit], { signal });
  let entries = 0;
  for await (const chunk of child.stdout.setEncoding('latin1') as AsyncIterable<string>) {
    if ((entries += chunk.split('\0').length - 1) > most) break;
  }
  child.kill();
  return entries;
}
