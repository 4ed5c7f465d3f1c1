import { mapChange } from '../change/map.js';
import type { Subject } from '../checks/subject.js';
import { notesTouching } from '../policy/protects.js';
import type { Note } from '../policy/load.js';
import { applyEdits, type Edit } from './patch.js';
import { symbolIn } from './symbols.js';
import { Refused, type Contents } from './types.js';

/**
 * The base branch's version of what the notes protect, the smaller way first: the protected functions alone, and
 * then their whole files, since the old code may need an import that the change took out.
 */
export async function fallbacks(notes: Note[], subject: Subject): Promise<Contents[]> {
  const { range, change } = subject;
  const paths = change.files
    .filter(({ role, oldPath }) => role !== 'test' && notesTouching(notes, oldPath).length > 0)
    .map(({ oldPath }) => oldPath);
  const files = new Map(await Promise.all(paths.map(async (path) => [path, await range.base.bytes(path)] as const)));
  return [await restoreSymbols(notes, subject), files].filter(({ size }) => size > 0);
}

async function restoreSymbols(notes: Note[], { range, change }: Subject): Promise<Contents> {
  const { base } = await mapChange({ ...range, mergeBase: range.base }, []);
  const edits: Edit[] = [];
  for (const { before, after } of change.symbols) {
    if (!before || !after || after.isTest || notesTouching(notes, before.file, before.name).length === 0) continue;
    const original = await symbolIn(base, before.id);
    // The outer of two nested definitions brings the inner one back with it.
    const isDone = edits.some(({ path, find }) => path === after.file && find.includes(after.text));
    if (original && !isDone) edits.push({ path: after.file, find: after.text, replace: original.text });
  }
  try {
    return await applyEdits(edits, range.head);
  } catch (error) {
    if (error instanceof Refused) return new Map();
    throw error;
  }
}
