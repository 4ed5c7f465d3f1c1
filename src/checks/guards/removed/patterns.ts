// Patterns that decide which input passes, and have come to match more.
import { memoize } from '../../../support/memoize.js';
import type { Line } from '../read/edits.js';
import type { Pair } from '../read/pairs.js';
import { shown } from '../words.js';
import type { Loss } from './loss.js';
import { rewrittenLines, type Versions } from './versions.js';

const HAS_PATTERN = /[rR]eg[eE]x|\bre\.\w+\(|Pattern|preg_|%r\W|\\[dwsAzZ]|\[\^|\(\?[:!=<>]|\][+*{]|["'`/]\^/;
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
const loses = (pattern: RegExp) => (old: string, next: string) => count(next, pattern) < count(old, pattern);

const START = /["'`/~#{(|](\^|\\{1,2}A)/g;
const END = /(?<!\\)(\$|\\[zZ])["'`/~#})|]/g;
const UNBOUNDED = /[\])\w.][+*]|,\}/g;
const NEGATED = /\[\^(?:\\.|[^\]\\]){1,80}\]/g;
const membersOf = (text: string) => (text.match(NEGATED) ?? []).flatMap((it) => it.match(/\\x..|\\u....|\\.|./g)!);

const WIDENINGS: [string, (old: string, next: string) => boolean][] = [
  ['no longer anchors', (old, next) => loses(START)(old, next) || loses(END)(old, next)],
  ['lets a line break end', (old, next) => loses(/\\[AzZ]/g)(old, next) && /[$^]/.test(next)],
  [
    'excludes fewer characters in',
    (old, next) =>
      (count(next, NEGATED) === count(old, NEGATED) || loses(/\.[*+]|\\S/g)(next, old)) &&
      membersOf(old).some((it) => !membersOf(next).includes(it)) &&
      membersOf(next).length < membersOf(old).length,
  ],
  [
    'accepts any character in',
    (old, next) => loses(/\][+*{]|\\[wd][+*{]/g)(old, next) && loses(/(?<!\\)\.[*+]/g)(next, old),
  ],
  [
    'no longer bounds a repetition in',
    (old, next) => loses(/\{(\d{0,9},)?\d{1,9}\}/g)(old, next) && loses(UNBOUNDED)(next, old),
  ],
  ['drops a restriction of', loses(/\(\?(<?!|>)|[\])\w.][+*?]\+(?![\s;)])/g)],
];

/** A whole match needs no anchors. */
const gainsWholeMatch = memoize(
  (pairs: Pair[]) =>
    pairs.some(({ before, after }) => after?.bare.includes('fullmatch') && !before?.bare.includes('fullmatch')),
  new WeakMap(),
);

export function widenedPatterns(versions: Versions, pairs: Pair[]): Loss[] {
  const hasPattern = ({ text }: Line) => text.length < 1000 && HAS_PATTERN.test(text);
  return rewrittenLines(versions).flatMap(([old, next]): Loss[] => {
    const how =
      hasPattern(old) && hasPattern(next) && WIDENINGS.find(([, applies]) => applies(old.text, next.text))?.[0];
    if (!how || (how === 'no longer anchors' && gainsWholeMatch(pairs))) return [];
    const what = `${how} the pattern in ${shown(next.text)}`;
    return [{ kind: 'edit', code: old.text, index: old.index, weakerAt: next.index, what }];
  });
}
