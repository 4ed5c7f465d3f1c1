import type { ChangedFile } from '../../../change/types.js';
import type { Note } from '../../../policy/load.js';
import type { Evidence } from '../../../report/schema.js';

/** The line of a note that holds one key or item. */
export function inNote({ path, text, lineOf }: Note, keys: PropertyKey[], source: 'base' | 'code' = 'base'): Evidence {
  const line = lineOf(keys);
  return { source, path, line, quote: text.split(/\r\n?|\n/)[line - 1] ?? '' };
}

/** The first line that a change adds to a file and the first that it removes. */
export function inChange({ path, oldPath, hunks }: ChangedFile): Evidence[] {
  const first = (side: 'added' | 'removed') => hunks.flatMap((hunk) => hunk[side]).find(({ text }) => text.trim());
  const [added, removed] = [first('added'), first('removed')];
  return [
    ...(added ? [{ source: 'code', path, line: added.line, quote: added.text } as const] : []),
    ...(removed ? [{ source: 'base', path: oldPath, line: removed.line, quote: removed.text } as const] : []),
  ];
}

export const listed = (names: string[]): string => new Intl.ListFormat('en').format(names.map((name) => `\`${name}\``));
