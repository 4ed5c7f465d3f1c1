import type { ChangedFile } from '../../../change/types.js';
import type { Tree } from '../../../git/tree.js';
import type { Evidence } from '../../../report/schema.js';
import { mask } from '../../../report/secrets.js';
import type { Section } from '../../../reviewer/types.js';
import { groupBy } from '../../../support/group-by.js';
import { shorten } from '../../../support/shorten.js';
import type { Excerpt, ShownLine } from './types.js';

const LINE_LENGTH = 600;

/** A file's lines in the head, with those that the change removed in their places. */
export async function listing(path: string, head: Tree, base: Tree, file?: ChangedFile): Promise<ShownLine[]> {
  // Masked whole, since a part of a private key is no longer recognised.
  const linesOf = async (tree: Tree, path: string) => mask((await tree.read(path)) ?? '').split(/\r?\n/);
  const [now, before] = await Promise.all([linesOf(head, path), file ? linesOf(base, file.oldPath) : []]);
  const removed = new Set(file?.hunks.flatMap((hunk) => hunk.removed.map(({ line }) => line)));
  const added = new Set(file?.hunks.flatMap((hunk) => hunk.added.map(({ line }) => line)));
  const lines: ShownLine[] = [];
  for (let [old, line] = [1, 1]; line <= now.length || removed.has(old);) {
    if (removed.has(old)) {
      lines.push({ source: 'base', path: file!.oldPath, line: old, text: before[old++ - 1] ?? '' });
    } else {
      lines.push({ source: 'code', path, line, text: now[line - 1]!, added: added.has(line) });
      if (!added.has(line++)) old++;
    }
  }
  return lines.filter(({ text }) => text.trim());
}

export const isChanged = ({ source, added }: ShownLine): boolean => source === 'base' || Boolean(added);

/** The lines that are wanted, with `before` and `after` more around each. */
export function around(
  lines: ShownLine[],
  wanted: (line: ShownLine) => boolean,
  before = 0,
  after = before,
): ShownLine[] {
  const kept = new Uint8Array(lines.length);
  lines.forEach((line, at) => wanted(line) && kept.fill(1, Math.max(0, at - before), at + after + 1));
  return lines.flatMap((line, at) => (kept[at] ? [at > 0 && !kept[at - 1] ? { ...line, gap: true } : line] : []));
}

export const startOf = ({ title, lines }: Excerpt, most: number): Excerpt =>
  lines.length > most ? { title, lines: lines.slice(0, most), cut: true } : { title, lines };

export const placeOf = ({ source, path, line }: Pick<Evidence, 'source' | 'path' | 'line'>): string =>
  `${source}:${path}:${line}`;

/** Leaves out an excerpt if another of the same symbol holds all its lines, as when a caller is itself reviewed. */
export const toSections = (excerpts: Excerpt[]): Section[] =>
  [...groupBy(excerpts, ({ title }) => title).values()].flatMap(widest).map(toSection);

function widest(excerpts: Excerpt[]): Excerpt[] {
  // A line that is marked as added says more than the same line unmarked.
  const worth = ({ lines }: Excerpt) => lines.length + lines.filter(isChanged).length;
  const kept: { excerpt: Excerpt; places: Set<string> }[] = [];
  for (const excerpt of excerpts.toSorted((a, b) => worth(b) - worth(a))) {
    const places = excerpt.lines.map(placeOf);
    const isHeld = kept.some((other) => places.every((place) => other.places.has(place)));
    if (places.length > 0 && !isHeld) kept.push({ excerpt, places: new Set(places) });
  }
  return kept.map(({ excerpt }) => excerpt);
}

/** Has no line numbers, so that an excerpt stays the same, and cached, when code above it moves. */
function toSection({ title, lines, cut }: Excerpt): Section {
  const indent = lines.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Infinity);
  const allNew = lines.every(({ added }) => added);
  const marked = !allNew && lines.some(isChanged);
  const rows = lines.flatMap(({ source, added, gap, text }, at) => {
    const mark = !marked ? '' : source === 'base' ? '-' : added ? '+' : ' ';
    const row = mark + shorten(text.slice(indent), LINE_LENGTH);
    return gap && at > 0 ? ['…', row] : [row];
  });
  return [allNew ? `${title} (new)` : title, [...rows, ...(cut ? ['…'] : [])].join('\n')];
}
