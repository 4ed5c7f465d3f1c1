import type { Change, ChangedFile } from '../../change/types.js';
import { InputError } from '../../errors.js';
import type { Tree } from '../../git/tree.js';
import { noteId } from '../../policy/files.js';
import type { Note } from '../../policy/load.js';
import { isTestFile } from './files.js';

/** What a change does to one invariant. With no `before` it is new, and with neither `after` nor `fault` retired. */
export interface Revision {
  id: string;
  before?: Note;
  after?: Note;
  /** Why the head's note cannot be read. */
  fault?: InputError;
  /** The note's file, if it changed. */
  file?: ChangedFile;
  /** Its changed test files. */
  tests: ChangedFile[];
}

export async function revisionsOf(notes: Note[], { files }: Change, head: Tree): Promise<Revision[]> {
  const noteFiles = files.filter(({ path, oldPath }) => noteId(path) ?? noteId(oldPath));
  const ids = new Set([...notes.map(({ id }) => id), ...noteFiles.flatMap(({ path }) => noteId(path) ?? [])]);
  const revisions = [...ids].map(async (id): Promise<Revision[]> => {
    const before = notes.find((note) => note.id === id);
    const kept = noteFiles.find(({ path, status }) => noteId(path) === id && status !== 'removed');
    const file = kept ?? noteFiles.find(({ oldPath }) => noteId(oldPath) === id);
    const tests = files.filter(({ oldPath }) => before && isTestFile(before.value, oldPath));
    if (!file) return tests.length > 0 ? [{ id, before, after: before, tests }] : [];
    if (!kept) return before ? [{ id, before, file, tests }] : [];
    const { parseNote } = await import('../../policy/load.js');
    try {
      const after = parseNote(id, kept.path, (await head.read(kept.path)) ?? '');
      return [{ id, before, after, file, tests }];
    } catch (fault) {
      if (fault instanceof InputError) return [{ id, before, fault, file, tests }];
      throw fault;
    }
  });
  return (await Promise.all(revisions)).flat();
}
