// Named patterns and lists that decide which input passes.
import type { Pair } from '../read/pairs.js';
import type { Unit } from '../read/units.js';
import { isDenyList } from '../vocabulary.js';
import { namesIn, shown } from '../words.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

const NAMED = /(?<![\w$])([\w$]{1,80})(?:: ?[\w[\]<>, ]{1,40})? :?= /.source;
const PATTERN = new RegExp(
  NAMED +
    /(?:\/|%r.|(?:[\w.]{1,20}[cC]ompile|(?:new )?Reg[eE]xp?(?:::new)?)\(\s{0,40}[rb@]{0,2}["'`])(.{1,600})/.source,
  'g',
);
const LIST = new RegExp(NAMED + /(?:new )?[\w.[\]]{0,20}[[({]{1,2}([^\])}]{1,4000})/.source, 'g');

function edited(pattern: RegExp, { before, after }: Versions) {
  const valuesOf = ({ code }: Unit) => new Map([...code.matchAll(pattern)].map((it) => [it[1]!, it]));
  const now = valuesOf(after);
  return [...valuesOf(before)].flatMap(([name, old]) => {
    const next = now.get(name);
    const loss = { kind: 'edit', code: name, index: old.index, weakerAt: next?.index } as const;
    return next && next[2] !== old[2] ? [{ name, old: old[2]!, next: next[2]!, loss }] : [];
  });
}

const START = /^(\^|\\A)/;
const END = /(?<!\\)(\$|\\[zZ])(?=["'`/}][a-z]*[),;\s]*$)/;
const EXCLUDES_CONTROLS = /\[\^[^\]]{0,80}(\\x00|\\u0000|\\0|:cntrl:)/;

/** Each way in which a pattern can come to match more. */
const WIDENINGS: [string, (old: string, next: string) => boolean][] = [
  [
    'no longer anchors',
    (old, next) => START.test(old) && !START.test(next) && next.startsWith(old.replace(START, '').slice(0, 8)),
  ],
  ['no longer anchors', (old, next) => old.replace(END, '') === next],
  [
    'no longer keeps control characters out of',
    (old, next) => EXCLUDES_CONTROLS.test(old) && next.includes('[^') && !EXCLUDES_CONTROLS.test(next),
  ],
];

const entriesOf = (list: string): string[] => list.match(/(?<=["'])[^"',\s]+(?=["'])/g) ?? [];

/** A pattern that matches more than it did, or a deny list that lost an entry and gained nothing. */
export function widenedFilters(versions: Versions, pairs: Pair[]): Loss[] {
  const matchesWhole = (name: string) => pairs.some(({ after }) => after?.bare.includes(`${name}.fullmatch(`));
  const patterns = edited(PATTERN, versions).flatMap(({ name, old, next, loss }) => {
    const how = WIDENINGS.find(([, applies]) => applies(old, next))?.[0];
    // A whole match needs no anchors.
    return how && !matchesWhole(name) ? [{ ...loss, what: `${how} the pattern ${shown(name)}` }] : [];
  });
  const lists = edited(LIST, versions).flatMap(({ name, old, next, loss }) => {
    const [known, kept] = [new Set(namesIn(old)), new Set(entriesOf(next))];
    const dropped = entriesOf(old).filter((it) => !kept.has(it));
    return isDenyList(name) && dropped.length > 0 && namesIn(next).every((it) => known.has(it))
      ? [{ ...loss, what: `no longer has ${shown(dropped.join(', '))} in ${shown(name)}` }]
      : [];
  });
  return [...patterns, ...lists];
}
