import { memoize } from '../../../support/memoize.js';
import type { Unit } from '../read/units.js';
import { compact, missingFrom } from '../words.js';
import type { Versions } from './versions.js';

/** A line of code without its indentation. */
export interface Line {
  text: string;
  index: number;
}

const linesOf = ({ code }: Unit): Line[] =>
  [...code.matchAll(/\S.*/g)].map(({ 0: text, index }) => ({ text: text.trimEnd(), index }));
const onlyIn = (one: Unit, other: Unit) => missingFrom(linesOf(one), linesOf(other), ({ text }) => compact(text));

export const lostLines = memoize(({ before, after }: Versions) => onlyIn(before, after), new WeakMap());
export const gainedLines = memoize(({ before, after }: Versions) => onlyIn(after, before), new WeakMap());
