import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import { compact, missingFrom } from '../words.js';
import type { Kept } from './pairs.js';
import type { Span } from './spans.js';

/** A line of code without its indentation. */
export interface Line {
  text: string;
  index: number;
  /** The same for lines that differ only in spacing and quotes. */
  key: string;
}

/** Lines that gave way to others, between two lines that stay. Its span is in the old version. */
export interface Edit extends Span {
  lost: Line[];
  gained: Line[];
}

export const linesOf = (code: string): Line[] =>
  [...code.matchAll(/\S.*/g)].map(({ 0: text, index }) => ({ text: text.trimEnd(), index, key: compact(text) }));

const keyOf = ({ key }: Line) => key;

/** Lines that stand once in each version tie the two together, so a block that only moves or is indented is no edit. */
export const editsOf = memoize(compare, new WeakMap());

function compare({ before, after }: Kept): Edit[] {
  const versions = [linesOf(before.code), linesOf(after.code)];
  const copies = versions.map((lines) => groupBy(lines, keyOf));
  const isTie = ({ key }: Line) => /\w/.test(key) && copies.every((it) => it.get(key)?.length === 1);
  const [old, next] = versions.map((lines) => {
    let tie = '';
    const stretches = groupBy(lines, (line) => (tie = isTie(line) ? line.key : tie));
    return new Map([...stretches].map(([key, stretch]) => [key, stretch.slice(key ? 1 : 0)]));
  }) as [Map<string, Line[]>, Map<string, Line[]>];
  return [...new Set([...old.keys(), ...next.keys()])].flatMap((tie) => {
    const [was, is] = [old.get(tie) ?? [], next.get(tie) ?? []];
    const [lost, gained] = [missingFrom(was, is, keyOf), missingFrom(is, was, keyOf)];
    const [start, last] = [was[0]?.index ?? 0, was.at(-1)];
    return lost.length + gained.length > 0
      ? { lost, gained, start, end: last ? last.index + last.text.length : 0 }
      : [];
  });
}
