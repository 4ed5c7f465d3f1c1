import { memoize } from '../../../support/memoize.js';
import type { Call } from '../read/calls.js';
import type { Term } from '../read/conditions.js';
import { editsOf, type Edit, type Line } from '../read/edits.js';
import { factsOf, termsOf, type Facts } from '../read/facts.js';
import type { Kept } from '../read/pairs.js';
import type { Unit } from '../read/units.js';
import { compact, likeness, missingFrom } from '../words.js';

/** What one version has more of than the other. */
interface Surplus {
  lines: Line[];
  calls: Call[];
  terms: Term[];
}

/** A unit that the change keeps, with the facts of both versions. */
export interface Versions extends Kept {
  was: Facts;
  is: Facts;
  edits: Edit[];
  lost: Surplus;
  gained: Surplus;
  /** Whether code names one of the project's own guards. */
  isOwn: (code: string) => boolean;
}

export async function versionsOf(pair: Kept, isOwn: Versions['isOwn']): Promise<Versions> {
  const { before, after } = pair;
  const [was, is] = [await factsOf(before), await factsOf(after)];
  const edits = editsOf(pair);
  const [old, next] = [edits.flatMap(({ lost }) => lost), edits.flatMap(({ gained }) => gained)];
  const surplus = (one: Side, other: Side): Surplus => ({
    lines: missingFrom(one.lines, other.lines, ({ key }) => key),
    calls: surplusCalls(one, other),
    terms: missingFrom(termsOf(one.facts), termsOf(other.facts), ({ key }) => key),
  });
  const [first, second] = [
    { unit: before, facts: was, lines: old },
    { unit: after, facts: is, lines: next },
  ];
  return { ...pair, was, is, edits, lost: surplus(first, second), gained: surplus(second, first), isOwn };
}

const MAX_REWRITTEN = 12;

/** Each line of a small edit, with the line that it most likely became. */
export const rewrittenLines = memoize(
  ({ edits }: Versions) =>
    edits
      .filter(({ lost, gained }) => Math.max(lost.length, gained.length) <= MAX_REWRITTEN)
      .flatMap(({ lost, gained }) =>
        lost.flatMap((old): [Line, Line][] => {
          const [best] = gained
            .map((line) => ({ line, score: likeness(pairsIn(old), pairsIn(line)) }))
            .sort((a, b) => b.score - a.score);
          return best && best.score >= 0.6 ? [[old, best.line]] : [];
        }),
      ),
  new WeakMap(),
);

const pairsIn = memoize(({ key }: Line) => new Set([...key].map((_, at) => key.slice(at, at + 2))), new WeakMap());

interface Side {
  unit: Unit;
  facts: Facts;
  lines: Line[];
}

/** Of several calls to one function, those whose text stays are matched first. */
function surplusCalls(one: Side, other: Side): Call[] {
  const [own, theirs] = [one, other].map(({ unit, facts }) =>
    facts.calls.map((call) => ({
      call,
      text: compact(unit.code.slice(call.index, Math.min(call.end, call.index + 300))),
    })),
  );
  const edited = (some = own!, others = theirs!) =>
    missingFrom(some, others, ({ text }) => text).map(({ call }) => call);
  return missingFrom(edited(own, theirs), edited(theirs, own), ({ name }) => name);
}
