import type { Range } from '../git/range.js';
import { listSome } from '../support/list-some.js';
import { codebaseOf } from './codebase.js';
import { compare, type Difference } from './compare.js';
import { TO_LIST_CALLERS } from './limits.js';
import { Sources } from './sources.js';
import type { Change, ChangedFile, Use } from './types.js';
import { findUses } from './uses/find.js';

export { changedFiles } from './diff.js';

/** More uncertain uses than this mean a common name, and would bury the real callers. */
const MAX_UNCERTAIN = 8;

interface Compared {
  files: ChangedFile[];
  base: Sources;
  head: Sources;
  differences: Difference[];
}

/** Maps the files' hunks to symbols, and finds each one's callers. */
export const mapChange = async (range: Range, files: ChangedFile[]): Promise<Change> =>
  withCallers(await compareChange(range, files));

export async function compareChange(range: Range, files: ChangedFile[]): Promise<Compared> {
  const head = new Sources(range.head, files);
  const base = new Sources(range.mergeBase, files, head);
  // The search for callers starts from the list of files.
  const listing = files.some(({ role }) => role === 'source') && range.head.list();
  const [differences] = await Promise.all([compare(files, base, head), listing]);
  return { files, base, head, differences };
}

export async function withCallers({ files, base, head, differences }: Compared): Promise<Change> {
  const crowded = new Set<string>();
  const symbols = await Promise.all(
    differences.map(async (symbol) => {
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
      `Callers of ${names} are listed from the nearest ${files} files, at most ${tests} of them tests. Claims are checked against more.`,
    );
  }
  return { files, symbols, base: codebaseOf(base), head: codebaseOf(head), notices };
}

function callersAmong(uses: Use[]): Use[] {
  const callers = uses.filter(({ kind }) => kind !== 'import');
  const certain = callers.filter((use) => use.certain);
  return callers.length - certain.length > MAX_UNCERTAIN ? certain : callers;
}
