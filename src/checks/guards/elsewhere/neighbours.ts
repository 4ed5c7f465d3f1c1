// The other changed units that a guard may have moved to: the class, the router, a constructor, a caller.
import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import type { Pair } from '../read/pairs.js';
import { MAX_EXAMINED, type Loss } from '../removed/loss.js';
import type { Versions } from '../removed/versions.js';
import { isGuardWire } from '../removed/wires.js';
import { isAboutAccess, mayEnforce } from '../vocabulary.js';
import { wordsOf } from '../words.js';
import { gainsOf, holds } from './holds.js';

/** Stands in the index for every word about access. */
const ACCESS = '';

/** What each unit gained, by the words in it, so that a loss is not compared with the whole change. */
const indexOf = memoize(async (pairs: Pair[]) => {
  const entries = [];
  for (const pair of pairs.filter(({ after, isTest }) => after && !isTest)) {
    const { branches, calls, wires: all } = await gainsOf(pair);
    const wires = all.filter(({ route }) => !route || /^(use|group|route|mount|scope|nest) |\*/.test(route));
    const coversAll =
      (pair.after!.symbol?.kind ?? 'class') === 'class' &&
      wires.some((it) => isGuardWire(it) && isAboutAccess(it.name));
    const gain = { pair, facts: { branches, calls, wires }, coversAll };
    const texts = [...branches.map(({ condition }) => condition), ...[...calls, ...wires].map(({ name }) => name)];
    entries.push([...wordsOf(texts.join(' ')), ...(coversAll ? [ACCESS] : [])].map((word) => ({ word, gain })));
  }
  return groupBy(entries.flat(), ({ word }) => word);
}, new WeakMap());

export async function isWithNeighbour(loss: Loss, versions: Versions, pairs: Pair[]): Promise<boolean> {
  const index = await indexOf(pairs);
  const aboutAccess = isAboutAccess(`${loss.code} ${loss.action}`);
  const words = [
    ...wordsOf(loss.name ?? loss.terms!.map(({ text }) => text).join(' ')),
    ...(aboutAccess ? [ACCESS] : []),
  ];
  const gains = new Set(
    words.flatMap(
      (word) =>
        index
          .get(word)
          ?.slice(0, MAX_EXAMINED)
          .map(({ gain }) => gain) ?? [],
    ),
  );
  for (const { pair, facts, coversAll } of gains)
    if (((coversAll && aboutAccess) || holds(facts, loss)) && (await isRelated(pair, versions))) return true;
  return false;
}

/** Whether a guard in the other unit can stand for one in this. A new function that nothing uses protects nothing. */
async function isRelated({ before, after, callers, isTest }: Pair, unit: Versions): Promise<boolean> {
  if (!after || isTest || after === unit.after) return false;
  const { symbol, code } = after;
  if (!symbol || symbol.kind === 'class') return true;
  const own = unit.after.symbol;
  const runsFirst =
    /^(__init__|__post_init__|constructor|initialize|init|new|dispatch|main|configure)$/i.test(symbol.shortName) ||
    (/^\s*[@[#]/.test(code) && !before);
  const isUsed = (await callers()).some((it) => !it.isTest && it.kind !== 'import');
  if (runsFirst || (!before && (isUsed || (symbol.kind === 'method' && !unit.after.path.endsWith(after.path)))))
    return true;
  const callsIt =
    (await unit.callers()).some(({ within }) => within === symbol) ||
    (own !== undefined && code.includes(own.shortName));
  return (
    callsIt ||
    unit.after.code.includes(symbol.shortName) ||
    (before !== undefined &&
      (/rout|middleware|setup|app|server|filter/i.test(symbol.name) || mayEnforce(symbol.shortName)))
  );
}
