import { shorten } from '../../support/shorten.js';

/** `requireAdmin`, `require_admin!` and `REQUIRE-ADMIN` are all `require admin`. */
export const spaced = (text: string) =>
  text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()
    .toLowerCase();

const FILLER = new Set(
  'self this is not in of the a an to nil null none true false undefined let var val const new await try if return'.split(
    ' ',
  ),
);

export const wordsOf = (text: string) =>
  new Set(
    spaced(text)
      .split(' ')
      .filter((word) => word && !FILLER.has(word)),
  );

export const namesIn = (code: string): string[] => code.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];

export function shared<T>(one: Set<T>, other: Set<T>): number {
  let count = 0;
  for (const it of one) if (other.has(it)) count++;
  return count;
}

/** From 0 to 1. */
export const likeness = <T>(one: Set<T>, other: Set<T>) => (2 * shared(one, other)) / (one.size + other.size || 1);

/** Text with no spacing and one kind of quote, so that reformatting changes nothing. */
export const compact = (text: string) =>
  text
    .replace(/\s+/g, '')
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}])|;$/g, '');

/** The items of `before` that are left over once each item of `after` has cancelled one with its key. */
export function missingFrom<T>(before: T[], after: T[], keyOf: (item: T) => string): T[] {
  const left = new Map<string, number>();
  for (const key of after.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return before.filter((item) => {
    const count = left.get(keyOf(item)) ?? 0;
    left.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

const SHOWN_LENGTH = 90;

/** Code as a message shows it. */
export function shown(code: string): string {
  const line = code.replace(/\s+/g, ' ').replaceAll('`', "'").trim();
  return `\`${shorten(line, SHOWN_LENGTH)}\``;
}
