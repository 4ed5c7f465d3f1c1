// Whether a unit still makes a test, in the same words or in others.
import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import { has, type Term } from '../read/conditions.js';
import { termsOf, type Branch, type Facts } from '../read/facts.js';
import { compactOf, namesOf, type Unit } from '../read/units.js';
import { isSetting } from '../vocabulary.js';
import { compact, likeness, namesIn } from '../words.js';
import type { Versions } from './versions.js';

/** From this likeness on, a new term is taken for a rewording of an old one. */
export const REWORDED = 0.5;
/** The most lost terms that may lay claim to one new term. */
const MAX_CLAIMANTS = 100;

const byKey = memoize((facts: Facts) => groupBy(termsOf(facts), ({ key }) => key), new WeakMap());
export const timesTested = (facts: Facts, { key }: Term) => byKey(facts).get(key)?.length ?? 0;

/** The terms that the unit never tested before. */
export const freshTerms = memoize(
  ({ was, is }: Versions) => termsOf(is).filter((it) => timesTested(was, it) === 0),
  new WeakMap(),
);

/** The term with its variables left out, which a rename does not change. */
export const shapeOf = memoize(({ key }: Term) => key.replace(/(?<![\w."])[a-z_$@]\w*(?![\w("])/g, '_'), new WeakMap());

export const isReworded = (term: Term, others: Term[]) =>
  others.some(
    (it) =>
      likeness(it.words, term.words) >= REWORDED ||
      (shapeOf(it) === shapeOf(term) && /[\w"]{2}|<|\d/.test(shapeOf(term))),
  );

/** The terms differ only in variables that the change renames. */
export const isRenamed = (term: Term, heir: Term, { before, after }: Versions) =>
  shapeOf(term) === shapeOf(heir) &&
  namesIn(term.key).some((it) => !namesOf(after).has(it)) &&
  namesIn(heir.key).some((it) => !namesOf(before).has(it));

export function isStillTested(term: Term, { before, after, was, is }: Versions): boolean {
  const occurrences = (unit: Unit) => compactOf(unit).split(compact(term.text)).length;
  // A branch with two arms tests its term in both senses.
  const inItsSense = (facts: Facts) =>
    byKey(facts)
      .get(term.key)
      ?.filter((it) => it.negated === term.negated).length ?? 0;
  return (
    timesTested(is, term) >= timesTested(was, term) ||
    inItsSense(is) >= Math.max(1, inItsSense(was)) ||
    termsOf(is).some((it) => it.negated && isChainedOn(it, term)) ||
    (term.text.length > 12 && occurrences(before) > 1 && occurrences(after) >= occurrences(before))
  );
}

/** `!user?.id` also turns a missing `user` away. */
const isChainedOn = ({ text }: Term, { operator, negated, left }: Term) =>
  operator === '' && negated && ['?.', '&.', '?->'].some((dot) => text.startsWith(left + dot));

/** The new terms that decide what is done, each with its likeness to the lost term that it is closest to. */
const candidatesOf = memoize((versions: Versions) => {
  const { is, lost } = versions;
  const decisive = new Set(
    is.branches.filter(({ exit, action }) => exit ?? !/^[\w.>-]+$/.test(action)).flatMap(({ cases }) => cases.flat()),
  );
  const gone = lost.terms.filter((it) => timesTested(is, it) === 0).slice(0, MAX_CLAIMANTS);
  return freshTerms(versions)
    .filter((it) => decisive.has(it))
    .map((term) => ({ term, closest: Math.max(0, ...gone.map(({ words }) => likeness(words, term.words))) }));
}, new WeakMap());

/** The new terms that are no closer to another lost term: one new check does not stand for two old ones. */
export const heirsOf = ({ words }: Term, versions: Versions): Term[] =>
  candidatesOf(versions)
    .filter(({ term, closest }) => closest <= likeness(term.words, words) + 0.2)
    .map(({ term }) => term);

/** The condition stays, with fewer terms. Whatever those tested, someone had thought it necessary. */
export function isTrimmed({ cases, condition }: Branch, { was, is }: Versions): boolean {
  const [terms, known] = [cases.flat(), conditionsOf(was)];
  const isPart = (own: Term[]) => own.length > 0 && own.length < terms.length && own.every((it) => has(terms, it));
  return !isSetting(condition) && is.branches.some((it) => !known.has(it.condition) && isPart(it.cases.flat()));
}

const conditionsOf = memoize(({ branches }: Facts) => new Set(branches.map((it) => it.condition)), new WeakMap());

/** A test before the leap may have become a handler after it. */
export const gainsHandler = ({ gained }: Versions) =>
  gained.lines.some(({ text }) => /^(\} ?)?(except|catch|rescue)\b/.test(text));

export const isCaughtInstead = ({ action }: Branch, versions: Versions) =>
  gainsHandler(versions) && compactOf(versions.after).includes(compact(action.split('(')[0]!));

/** A comparison became a `match`, a `switch` or a filter of a query. */
export function isMatchedOtherwise({ operator, left, right }: Term, { gained }: Versions): boolean {
  const code = gained.lines.map(({ text }) => text).join('\n');
  if (operator === '' || !/\b(match|switch|case|when|where|filter\w*|find\w*|get\w*)\b/i.test(code)) return false;
  return [left, right].every((side) => namesIn(code).includes(namesIn(side).at(-1) ?? ''));
}
