import { memoize } from '../../../support/memoize.js';
import { has, type Term } from '../read/conditions.js';
import { linesOf } from '../read/edits.js';
import { contextAt, type Branch, type Facts } from '../read/facts.js';
import { compactOf } from '../read/units.js';
import { isAboutAccess, isBypass, isSensitive } from '../vocabulary.js';
import { compact, likeness, missingFrom, shown } from '../words.js';
import {
  freshTerms,
  heirsOf,
  isCaughtInstead,
  isMatchedOtherwise,
  isRenamed,
  isReworded,
  isStillTested,
  isTrimmed,
  REWORDED,
  shapeOf,
  timesTested,
} from './heirs.js';
import { isLoosened } from './loosened.js';
import { MAX_EXAMINED, type Loss } from './loss.js';
import { inspects, isChoice, isGuard, mayGuard } from './purpose.js';
import { isStruckOut } from './struck.js';
import type { Versions } from './versions.js';

const textOf = (terms: Term[]) => shown([...new Set(terms.map(({ text }) => text))].join(' … '));

/** The cases that a unit's branches and assertions rejected and now let through. */
export function lostBranches(versions: Versions): Loss[] {
  const { after, isOwn } = versions;
  const cases = changedBranches(versions).flatMap((guard) => guard.cases.map((terms) => ({ guard, terms })));
  const losses = cases.slice(0, MAX_EXAMINED).flatMap(({ guard, terms }) => {
    const isKnown = isOwn(guard.condition) || isGuard(guard, terms, after);
    const isStruck =
      isStruckOut(guard.index, versions) && (mayGuard(guard, terms, after) || isTrimmed(guard, versions));
    if (guard.exit) return ((isKnown || isStruck) && lostCase(guard, terms, versions)) || [];
    return ((isKnown || isStruck) && lostCondition(guard, terms, isStruck, versions)) || [];
  });
  const unexamined = cases
    .slice(MAX_EXAMINED)
    .filter(({ guard, terms }) => guard.exit === 'refuses' && terms.some((it) => timesTested(versions.is, it) === 0));
  return [
    ...losses,
    ...unexamined.map(({ guard: { condition, index }, terms }): Loss => {
      return { kind: 'branch', code: condition, index, what: `no longer checks ${textOf(terms)}` };
    }),
  ];
}

/** Where very many changed, those that kept their shape are taken for renamed. */
function changedBranches({ was, is }: Versions): Branch[] {
  const changed = (keyOf: (term: Term) => string) => {
    const signed = (facts: Facts) =>
      facts.branches.map((branch) => {
        const cases = [...branch.cases, contextAt(facts, branch.index)];
        return {
          branch,
          key: [branch.exit, branch.asserts, ...cases.map((terms) => terms.map((it) => it.negated + keyOf(it)))].join(
            '|',
          ),
        };
      });
    const [old, next] = [signed(was), signed(is)];
    // Of equal branches, those that also do the same are matched first.
    const withAction = ({ key, branch }: (typeof old)[0]) => key + compact(branch.action);
    return missingFrom(missingFrom(old, next, withAction), missingFrom(next, old, withAction), ({ key }) => key).map(
      ({ branch }) => branch,
    );
  };
  const exact = changed(({ key }) => key);
  return exact.length > MAX_EXAMINED ? changed(shapeOf) : exact;
}

/** Each case that a unit rejects, but for those that it rejected in the same way before. */
const rejectionsOf = memoize(({ was, is }: Versions) => {
  const changed = new Set(changedBranches({ was: is, is: was } as Versions));
  return is.branches
    .filter(({ exit }) => exit)
    .flatMap((branch) => branch.cases.map((own) => ({ branch, own, isNew: changed.has(branch) })));
}, new WeakMap());

function lostCase(guard: Branch, terms: Term[], versions: Versions): Loss | undefined {
  const { was, is } = versions;
  const loss = { kind: 'branch', code: guard.condition, index: guard.index, terms, action: guard.action } as const;
  const isFresh = (term: Term) => timesTested(was, term) === 0;
  const context = contextAt(was, guard.index);
  // An unchanged twin stands for the guard only if it covers the same code, from an earlier place.
  const twins = (branch: Branch) => was.branches.find((it) => it !== guard && it.condition === branch.condition);
  const covers = (branch: Branch) =>
    contextAt(is, branch.index).every((it) => has(context, it)) && (twins(branch)?.index ?? Infinity) < guard.index;
  const rivals = rejectionsOf(versions);
  const sensitive = isSensitive(`${guard.condition} ${guard.action}`) || versions.isOwn(guard.condition);

  const narrowings = rivals
    .filter(({ own }) => own.every((it) => has(terms, it)) || terms.every((it) => has(own, it)))
    .slice(0, MAX_EXAMINED)
    .filter(({ branch, isNew }) => isNew || covers(branch))
    .map(({ branch, own, isNew }) => {
      const around = contextAt(is, branch.index).filter((it) => isFresh(it) && (sensitive || isBypass(it.text)));
      const extra = [...own, ...around].filter(
        (it) =>
          !has(terms, it) &&
          !context.some((old) => likeness(old.words, it.words) >= REWORDED) &&
          (sensitive || !isPresenceTest(it, terms)),
      );
      return { branch, extra, isNew };
    });
  const same = narrowings.filter(({ extra }) => extra.length === 0);
  if (same[0] && !guard.asserts && same.every(({ branch, isNew }) => isNew && branch.asserts))
    return {
      ...loss,
      terms: undefined,
      what: `only asserts what it checked with ${textOf(terms)}`,
      weakerAt: same[0].branch.index,
    };
  if (same.length > 0) return undefined;
  const narrowed = narrowings.find(({ isNew }) => isNew);
  if (narrowed) {
    const what = `now makes its check of ${textOf(terms)} depend on ${textOf(narrowed.extra)}`;
    return { ...loss, what, weakerAt: narrowed.branch.index };
  }
  const loosened = rivals.find(({ own }) => own.some((it) => isFresh(it) && terms.some((old) => isLoosened(old, it))));
  if (loosened) {
    const what = `loosens the check ${textOf(terms)} to ${textOf(loosened.own)}`;
    return { ...loss, what, weakerAt: loosened.branch.index };
  }
  const carriesOn = (it: Branch) =>
    it.idle ||
    (!it.exit &&
      isStruckOut(guard.index, versions) &&
      guard.action.startsWith(it.action) &&
      guard.action !== it.action);
  const idle = is.branches.find((it) => it.cases.some((own) => terms.every((term) => has(own, term))) && carriesOn(it));
  if (idle && !was.branches.some((it) => !it.exit && it.condition === idle.condition))
    return { ...loss, what: `still tests ${textOf(terms)}, but carries on when the check fails`, weakerAt: idle.index };

  const gone = terms.filter((term) => !isStillTested(term, versions));
  const sameAction = new Set(
    rivals.flatMap(({ branch, own, isNew }) => (isNew && compact(branch.action) === compact(guard.action) ? own : [])),
  );
  const hasHeir = (term: Term) => {
    const heirs = heirsOf(term, versions);
    return (
      heirs.some(
        (it) =>
          (sameAction.has(it) && (guard.action.length > 25 || sharesSide(term, it))) || isRenamed(term, it, versions),
      ) ||
      isReworded(term, heirs) ||
      isMatchedOtherwise(term, versions)
    );
  };
  if (gone.length === 0 || gone.some(hasHeir) || (guard.exit === 'refuses' && isCaughtInstead(guard, versions)))
    return undefined;
  const survivor = rivals.find(({ own }) =>
    guard.cases.some((other) => other !== terms && own.every((it) => has(other, it))),
  );
  return { ...loss, terms: gone, what: `no longer checks ${textOf(terms)}`, weakerAt: survivor?.branch.index };
}

const sharesSide = (one: Term, other: Term) =>
  one.operator !== '' && one.operator === other.operator && (one.left === other.left || one.right === other.right);

/** `user && user.age < 18` only keeps the old test from crashing. */
const isPresenceTest = (extra: Term, terms: Term[]) =>
  extra.operator === '' && !extra.negated && terms.some(({ key }) => key.includes(extra.left));

const DECISION = /\b(is|has|can|may)[A-Z_]|[=?]|admin|allowed|authori[sz]ed/i;

/** A branch that rejects nothing lost a term, and its code stays: `if (user.isAdmin) { drop() }` became `drop()`. */
function lostCondition(guard: Branch, terms: Term[], isStruck: boolean, versions: Versions): Loss | undefined {
  const { is, before, after } = versions;
  const isPermit = (term: Term) =>
    !term.negated && isAboutAccess(term.text) && DECISION.test(term.text) && timesTested(is, term) === 0;
  const isPart = isStruck && isTrimmed(guard, versions);
  const gone = terms.filter(
    (term) =>
      (isPermit(term) || (isStruck && (isPart || inspects(term, after)) && !isStillTested(term, versions))) &&
      !isReworded(term, freshTerms(versions)),
  );
  if (gone.length === 0 || guard.idle || (!gone.some(isPermit) && isChoice(guard, versions.was))) return undefined;
  // A loop that lost its counter was written another way.
  if (guard.loops && !is.branches.some(({ loops }) => loops) && !/\b(while|loop|for \{)/.test(after.bare))
    return undefined;
  const body = linesOf(before.code.slice(guard.start, guard.end)).filter(({ key }) => /\w/.test(key));
  const lost = new Set(versions.lost.lines.map(({ key }) => key));
  const staying = body.slice(0, 5).filter(({ key }) => !lost.has(key) && compactOf(after).includes(key));
  if (staying.length < 0.7 * Math.min(body.length, 5)) return undefined;
  const rest = guard.cases.flat().filter((it) => !has(gone, it));
  const heir = is.branches.find(({ cases }) => cases.length > 0 && cases.flat().every((it) => has(rest, it)));
  const isAlternative = gone.length === terms.length && heir;
  const what = isAlternative
    ? `no longer tests for ${textOf(gone)}`
    : `now runs code that needed ${textOf(gone)} without it`;
  return { kind: 'edit', code: guard.condition, index: guard.index, terms: gone, what, weakerAt: heir?.index };
}
