import type { Range } from '../git/range.js';
import { codebaseOf } from './codebase.js';
import { compare } from './compare.js';
import { Sources } from './sources.js';
import type { Change, ChangedFile } from './types.js';

export { changedFiles } from './diff.js';

/** Maps the files' hunks to symbols, and finds each one's callers. */
export async function mapChange(range: Range, files: ChangedFile[]): Promise<Change> {
  const [before, after] = [new Sources(range.mergeBase), new Sources(range.head)];
  const [base, head] = [codebaseOf(before), codebaseOf(after)];
  const symbols = await Promise.all(
    (await compare(files, before, after)).map(async (symbol) => {
      const uses = symbol.current.isTest ? [] : await head.usesOf(symbol.current);
      return { ...symbol, callers: uses.filter(({ kind }) => kind !== 'import') };
    }),
  );
  const notices = files.flatMap(({ path, oldPath }) => {
    const reason = after.skipped.get(path) ?? before.skipped.get(oldPath);
    return reason ? `\`${path}\` is ${reason}, so it is mapped by hunk and not by function.` : [];
  });
  return { files, symbols, base, head, notices };
}
