import { choices, fitsPath } from '../support/glob.js';
import type { Invariant } from './invariant.js';

/** Whether a path is the named file, is in the named folder or matches the glob. */
export function pathMatches(pattern: string, path: string): boolean {
  return `${path}/`.startsWith(`${pattern}/`) || choices(pattern).some((glob) => fitsPath(glob, path));
}

/** An entry of `protects`, taken apart. A glob has no `name`. */
export function protectedPlace(entry: string): { file: string; name?: string } {
  const [file = '', ...name] = entry.split('::');
  return { file, name: name.join('.') || undefined };
}

/** The notes that protect a symbol, a class around it or a function inside it. Without `name`: any part of the file. */
export function notesTouching<Note extends { value: Invariant }>(notes: Note[], file: string, name?: string): Note[] {
  const within = (outer: string, inner: string) => `${inner}.`.startsWith(`${outer}.`);
  return notes.filter(({ value }) =>
    value.protects.map(protectedPlace).some((place) => {
      if (!pathMatches(place.file, file)) return false;
      return (
        !name || !place.name || within(place.name, name) || within(name, place.name) || name.endsWith(`.${place.name}`)
      );
    }),
  );
}
