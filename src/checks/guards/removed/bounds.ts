// Limits that are no branch: a part of a loop's condition, or a clamp.
import { casesOf, has, type Term } from '../read/conditions.js';
import type { Unit } from '../read/units.js';
import { isAboutSize } from '../vocabulary.js';
import { compact, namesIn, shown } from '../words.js';
import { gainedLines, lostLines } from './lines.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

export const lostBounds = (versions: Versions): Loss[] => [...unboundedLoops(versions), ...lostClamps(versions)];

const LOOP = /\b(?:while\b([^\n{]{1,300}?)[:{;]?\r?$|for\b[^\n;]{0,100};([^\n;]{1,300});)/dgm;

const loopsOf = ({ bare, code }: Unit) =>
  [...bare.matchAll(LOOP)].flatMap(({ index, indices }) => {
    const [terms, ...others] = casesOf(code.slice(...(indices![1] ?? indices![2]!)), false);
    return terms && others.length === 0 ? [{ index, terms }] : [];
  });

const isBound = ({ operator, text }: Term) => operator === '<' || isAboutSize(text) || /\beof\b/i.test(text);

/** `while (at < end && *at != ',')` became `while (*at != ',')`. */
function unboundedLoops(versions: Versions): Loss[] {
  const [old, next] = [loopsOf(versions.before), loopsOf(versions.after)];
  const keyOf = (terms: Term[]) => terms.map(({ key }) => key).join();
  const [known, kept] = [old, next].map((loops) => new Set(loops.map(({ terms }) => keyOf(terms))));
  const edited = next.filter(({ terms }) => !known!.has(keyOf(terms)));
  return old.flatMap(({ index, terms }): Loss[] => {
    const heir = !kept!.has(keyOf(terms)) && edited.find((loop) => loop.terms.every((it) => has(terms, it)));
    const bound = heir && terms.find((it) => isBound(it) && !has(heir.terms, it));
    if (!bound || gainedLines(versions).some(({ text }) => /\b(break|return|raise|throw)\b/.test(text))) return [];
    const what = `no longer bounds a loop by ${shown(bound.text)}`;
    return [{ kind: 'edit', code: bound.text, index, weakerAt: heir.index, what }];
  });
}

const CLAMP = /^([\w$.>-]+) = (?:[\w.:]{1,20}[.:])?(?:min|clamp)\((.+)\);?$/i;

/** `size = min(size, MAX)` is gone, and nothing new mentions the limit. */
function lostClamps(versions: Versions): Loss[] {
  return lostLines(versions).flatMap(({ text, index }): Loss[] => {
    const [, value = '', args = ''] = CLAMP.exec(text) ?? [];
    const names = namesIn(args);
    if (!value || !isAboutSize(text) || !names.includes(namesIn(value).at(-1)!)) return [];
    const isRewritten = gainedLines(versions).some((it) => compact(it.text).includes(value));
    return isRewritten
      ? []
      : [{ kind: 'branch', code: text, index, what: `no longer limits a value by ${shown(text)}` }];
  });
}
