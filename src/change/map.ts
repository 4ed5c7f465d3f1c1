import type { Range } from '../git/range.js';
import { listSome } from '../support/list-some.js';
import { codebaseOf } from './codebase.js';
import { compare } from './compare.js';
import { TO_LIST_CALLERS } from './limits.js';
import { Sources } from './sources.js';
import type { Change, ChangedFile, Use } from './types.js';
import { findUses } from './uses/find.js';

export { changedFiles } from './diff.js';

/** More uncertain uses than this mean a common name, and would bury the real callers. */
const MAX_UNCERTAIN = 8;

/** Maps the files' hunks to symbols, and finds each one's callers. */
export async function mapChange(range: Range, files: ChangedFile[]): Promise<Change> {
  const head = new Sources(range.head, files);
  const base = new Sources(range.mergeBase, files, head);
  const crowded = new Set<string>();
  const symbols = await Promise.all(
    (await compare(files, base, head)).map(async (symbol) => {
      if (symbol.current.isTest) return { ...symbol, callers: [] };
      const { uses, unread } = await findUses(head, symbol.current, TO_LIST_CALLERS);
      if (unread.some((path) => !head.skipped.has(path))) crowded.add(symbol.current.name);
      return { ...symbol, callers: callersAmong(uses) };
    }),
  );
  const notices = files.flatMap(({ path, oldPath }) => {
    const reason = head.skipped.get(path) ?? base.skipped.get(oldPath);
    return reason ? `\`${path}\` is ${reason}, so it is mapped by hunk and not by function.` : [];
  });
  if (crowded.size > 0) {
    const names = listSome(
      [...crowded].sort().map((name) => `\`${name}\``),
      1,
    );
    const { files, tests } = TO_LIST_CALLERS;
    notices.push(
      `Callers of ${names} are listed from the nearest ${files} files, at most ${tests} of them tests. Claims are checked against all.`,
    );
  }
  return { files, symbols, base: codebaseOf(base), head: codebaseOf(head), notices };
}

function callersAmong(uses: Use[]): Use[] {
  const callers = uses.filter(({ kind }) => kind !== 'import');
  const certain = callers.filter((use) => use.certain);
  return callers.length - certain.length > MAX_UNCERTAIN ? certain : callers;
}
