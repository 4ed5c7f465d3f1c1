// Values that say how strict the code is: deny lists, switches and limits.
import { groupBy } from '../../../support/group-by.js';
import type { Unit } from '../read/units.js';
import { isDenyList, isHardening, isLimit, isPermissive } from '../vocabulary.js';
import { missingFrom, namesIn, shown } from '../words.js';
import { LEAP, valueOf } from './loosened.js';
import type { Loss } from './loss.js';
import { rewrittenLines, type Versions } from './versions.js';

export const relaxedSettings = (versions: Versions): Loss[] => [...shrunkLists(versions), ...relaxedValues(versions)];

const LIST =
  /(?<![\w$])([\w$]{1,80})(?:(?:: ?[\w[\]<>, ]{1,40})? {1,20}:?= (?:new )?(?:\w{1,60} \+ )?[\w.:%[\]]{0,20}| not in )(?:[[({]\s{0,40}){1,2}([^\])}]{1,4000})/g;
const entriesOf = (list: string): string[] => list.match(/(?<=["'])[^"',\s]+(?=["'])/g) ?? namesIn(list);

/** A deny list lost an entry and gained nothing. */
function shrunkLists({ before, after }: Versions): Loss[] {
  const listsOf = ({ code }: Unit) =>
    [...code.matchAll(LIST)].filter(([all, name]) => isDenyList(name!) || all.includes(' not in '));
  const [old, next] = [listsOf(before), listsOf(after)];
  const heirs = groupBy(
    missingFrom(next, old, ([all]) => all),
    ([, name]) => name,
  );
  return missingFrom(old, next, ([all]) => all).flatMap(({ 0: all, 1: name = '', 2: list = '', index }): Loss[] => {
    const heir = heirs.get(name)?.[0];
    if (!heir) return [];
    const [known, kept] = [new Set(namesIn(list)), new Set(entriesOf(heir[2]!))];
    const dropped = entriesOf(list).filter((it) => !kept.has(it));
    // Where `not in` leads to a refusal, a shorter list is stricter.
    const refuses =
      !isDenyList(name) &&
      /^[^\n]*\n.*\b(raise|return|continue|abort)\b/.test(
        before.bare.slice(index + all.length, index + all.length + 300),
      );
    if (dropped.length === 0 || refuses || !namesIn(heir[2]!).every((it) => known.has(it))) return [];
    const what = `no longer has ${shown(dropped.join(', '))} in ${isDenyList(name) ? '' : 'what it excludes for '}${shown(name)}`;
    return [{ kind: 'edit', code: name, index, weakerAt: heir.index, what }];
  });
}

const SETTING =
  /(?<![\w$])(\w{1,80})["']?(?:: ?\w{1,20})? {0,20}(?:=>|:?=|:|\() {0,20}(true|false|none|nil|null|-1|\d[\d_.]*(?: ?\* ?\d+){0,3})(?![\w.])/gi;

function isRelaxed(name: string, old: string, next: string): boolean {
  // A bare `limit` is most often the size of a page, and `maxsize` that of a cache.
  if (isLimit(name) && !/^(limit|max|maxsize)$/i.test(name) && valueOf(old) > 0)
    return /^(n|0$|-1)/i.test(next) || valueOf(next) / valueOf(old) >= LEAP;
  const flip = `${old} ${next}`.toLowerCase();
  return isPermissive(name)
    ? flip === 'false true'
    : isHardening(name) && flip === 'true false' && !/^(is|has|was)|valid$/i.test(name);
}

/** A protection is switched off, a permission on, or a limit lifted. */
function relaxedValues(versions: Versions): Loss[] {
  return rewrittenLines(versions).flatMap(([old, next]) => {
    const values = new Map(
      [...(next.key.length < 1000 ? next.text.matchAll(SETTING) : [])].map(([, name, value]) => [name, value]),
    );
    return [...old.text.matchAll(SETTING)].flatMap(({ 1: name = '', 2: value = '' }): Loss[] => {
      const now = values.get(name);
      if (!now || !isRelaxed(name, value, now)) return [];
      const what = `sets ${shown(name)} to ${shown(now)}, where it was ${shown(value)}`;
      return [{ kind: 'edit', code: name, index: old.index, weakerAt: next.index, what }];
    });
  });
}
