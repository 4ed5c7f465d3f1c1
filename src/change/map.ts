import type { Range } from '../git/range.js';
import { codebaseOf } from './codebase.js';
import { compare } from './compare.js';
import { toListCallers } from './limits.js';
import { Sources } from './sources.js';
import type { Change, ChangedFile } from './types.js';
import { Callers } from './uses/callers.js';

export { changedFiles } from './diff.js';

/** Maps the files' hunks to symbols. */
export async function mapChange(range: Range, files: ChangedFile[]): Promise<Change> {
  const head = new Sources(range.head, files);
  const base = new Sources(range.mergeBase, files, head);
  // The search for callers starts from the list of files.
  const listing = files.some(({ role }) => role === 'source') && range.head.list();
  const [symbols] = await Promise.all([compare(files, base, head), listing]);
  const callers = new Callers(head, toListCallers(symbols.filter(({ current }) => !current.isTest).length));
  const unparsed = files.flatMap(({ path, oldPath }) => {
    const reason = head.skipped.get(path) ?? base.skipped.get(oldPath);
    return reason ? `\`${path}\` is ${reason}, so it is mapped by hunk and not by function.` : [];
  });
  return {
    files,
    symbols,
    base: codebaseOf(base),
    head: codebaseOf(head),
    callersOf: ({ current }) => callers.of(current),
    notices: () => [...unparsed, ...callers.notices()],
  };
}
