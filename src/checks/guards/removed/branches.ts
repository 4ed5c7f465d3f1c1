import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import { has, type Term } from '../read/conditions.js';
import { contextAt, type Branch, type Facts } from '../read/facts.js';
import type { Unit } from '../read/units.js';
import { isAboutAccess, isAboutSize, isBypass, isSensitive } from '../vocabulary.js';
import { compact, likeness, namesIn, shown } from '../words.js';
import { bypasses, overtaken } from './detours.js';
import { gainedLines } from './lines.js';
import { isLoosened } from './loosened.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

export const termsOf = memoize(({ branches }: Facts) => branches.flatMap(({ cases }) => cases.flat()), new WeakMap());
const textOf = (terms: Term[]) => shown([...new Set(terms.map(({ text }) => text))].join(' … '));

/** From this likeness on, a new term is taken for a rewording of an old one. */
const REWORDED = 0.5;

/** The cases that a unit's branches and assertions rejected and now let through. */
export function lostBranches(versions: Versions): Loss[] {
  const { was, is, isOwn } = versions;
  const known = new Set(termsOf(was).map(({ key }) => key));
  const fresh = termsOf(is).filter(({ key }) => !known.has(key));
  const unchanged = new Set(is.branches.map((it) => signature(it, is)));
  const guards = was.branches.filter((it) => !unchanged.has(signature(it, was)));
  return [
    ...guards.flatMap((guard) =>
      guard.cases
        .filter((terms) => isOwn(guard.condition) || isGuard(guard, terms, versions.after))
        .flatMap(
          (terms) =>
            (guard.exit ? lostCase(guard, terms, fresh, versions) : lostPermit(guard, terms, fresh, versions)) ?? [],
        ),
    ),
    ...bypasses(fresh, versions),
    ...overtaken(versions),
  ];
}

const signature = ({ cases, exit, index }: Branch, facts: Facts) =>
  [
    exit,
    ...[...cases, contextAt(facts, index)].map((terms) => terms.map(({ key, negated }) => `${negated}${key}`)),
  ].join('|');

const HOSTILE_INPUT =
  /\.\.["'/]|\\[0r]|invalid|illegal|(starts?_?with|HasPrefix|is_relative_to)\W.{0,60}(root|base|dir)/i;

function isGuard({ exit, action }: Branch, terms: Term[], after: Unit): boolean {
  const text = terms.map((it) => it.text).join(' ');
  if (!exit) return terms.some((it) => !it.negated && isAboutAccess(it.text));
  if (exit === 'refuses' || terms.some((it) => keepsFromDividing(it, after))) return true;
  const isBound = terms.some(({ operator, left, right }) => operator === '<' && isAboutSize(`${left} ${right}`));
  const gives = /\breturn +(?!(false|False|nil|null|NULL|None|undefined|0|""|''|\[\]|\{\})(\W|$))[^\s;]/.test(action);
  const isNullCheck =
    /^(c|cpp)$/.test(after.language) &&
    exit === 'leaves' &&
    terms.every((it) => it.negated && /^[\w>.-]+ {2}$/.test(it.key));
  return !gives && (isBound || isNullCheck || isSensitive(text) || HOSTILE_INPUT.test(text));
}

/** The term tests for zero a value that the unit divides by. */
function keepsFromDividing({ operator, left, right, negated }: Term, unit: Unit): boolean {
  if (operator !== '==' || negated || left !== '0') return false;
  return ['/', '%', '/=', '%='].some((sign) => compactOf(unit).includes(sign + right));
}

const rejectionsOf = memoize(
  ({ branches }: Facts) =>
    branches.filter(({ exit }) => exit).flatMap((branch) => branch.cases.map((own) => ({ branch, own }))),
  new WeakMap(),
);

function lostCase(guard: Branch, terms: Term[], fresh: Term[], versions: Versions): Loss | undefined {
  const { was, is, after } = versions;
  const loss = { kind: 'branch', code: guard.condition, index: guard.index, terms, action: guard.action } as const;
  const context = contextAt(was, guard.index);
  const rivals = rejectionsOf(is);
  const sensitive = isSensitive(`${guard.condition} ${guard.action}`) || versions.isOwn(guard.condition);

  const narrowings = rivals
    .filter(({ own }) => own.every((it) => has(terms, it)) || terms.every((it) => has(own, it)))
    .map(({ branch, own }) => {
      const around = contextAt(is, branch.index).filter((it) => has(fresh, it) && (sensitive || isBypass(it.text)));
      const extra = [...own, ...around].filter((it) => !has(terms, it) && !has(context, it));
      return {
        branch,
        extra: extra.filter(
          (it) =>
            !context.some((old) => likeness(old.words, it.words) >= REWORDED) &&
            (sensitive || !isPresenceTest(it, terms)),
        ),
      };
    });
  if (narrowings.some(({ extra }) => extra.length === 0)) return undefined;
  const narrowed = narrowings.find(
    ({ branch }) => !was.branches.some((it) => it.condition === branch.condition && it !== guard),
  );
  if (narrowed) {
    const what = `now makes its check of ${textOf(terms)} depend on ${textOf(narrowed.extra)}`;
    return { ...loss, what, weakerAt: narrowed.branch.index };
  }
  const loosened = rivals.find(({ own }) =>
    own.some((next) => has(fresh, next) && terms.some((old) => isLoosened(old, next))),
  );
  if (loosened) {
    return {
      ...loss,
      what: `loosens the check ${textOf(terms)} to ${textOf(loosened.own)}`,
      weakerAt: loosened.branch.index,
    };
  }
  const idle = is.branches.find((it) => it.idle && it.cases.some((own) => terms.every((term) => has(own, term))));
  const wasIdle = was.branches.some((it) => it.idle && it.condition === idle?.condition);
  if (idle && !wasIdle)
    return { ...loss, what: `still tests ${textOf(terms)}, but carries on when the check fails`, weakerAt: idle.index };

  const stillTested = (term: Term) =>
    count(termsOf(is), term) >= count(termsOf(was), term) ||
    termsOf(is).some((it) => it.negated && isChainedOn(it, term)) ||
    occurrences(after, term) >= occurrences(versions.before, term);
  const gone = terms.filter((term) => !stillTested(term));
  const sameAction =
    guard.action.length > 25 &&
    rivals.some(
      ({ branch, own }) =>
        compact(branch.action) === compact(guard.action) &&
        gone.some(
          (term) =>
            heirsOf(
              term,
              own.filter((it) => has(fresh, it)),
              versions,
            ).length > 0,
        ),
    );
  if (
    gone.length === 0 ||
    sameAction ||
    gone.some((term) => isReworded(term, heirsOf(term, fresh, versions)) || isMatchedOtherwise(term, versions))
  )
    return undefined;
  const survivor = rivals.find(({ own }) =>
    guard.cases.some((other) => other !== terms && own.every((it) => has(other, it))),
  );
  return { ...loss, terms: gone, what: `no longer checks ${textOf(terms)}`, weakerAt: survivor?.branch.index };
}

/** The keys of the terms that decide what is done, and do not only choose between two plain values. */
const decisiveOf = memoize(
  ({ branches }: Facts) =>
    new Set(
      branches
        .filter(({ exit, action }) => exit ?? !/^[\w.>-]+$/.test(action))
        .flatMap(({ cases }) => cases.flat().map(({ key }) => key)),
    ),
  new WeakMap(),
);

/** The new terms that are no closer to another lost term: one new check does not stand for two old ones. */
function heirsOf(term: Term, fresh: Term[], { was, is }: Versions): Term[] {
  const lost = fresh.length > 0 ? termsOf(was).filter((it) => count(termsOf(is), it) === 0) : [];
  return fresh.filter(
    ({ key, words }) =>
      decisiveOf(is).has(key) &&
      lost.every((other) => likeness(words, other.words) <= likeness(words, term.words) + 0.2),
  );
}

/** A comparison became a `match`, a `switch` or a filter of a query. */
function isMatchedOtherwise({ operator, left, right }: Term, versions: Versions): boolean {
  const gained = gainedLines(versions)
    .map(({ text }) => text)
    .join('\n');
  const names = new Set(namesIn(gained));
  const matches = /\b(match|switch|case|when|where|filter\w*|find\w*|get\w*)\b/i.test(gained);
  return operator !== '' && matches && [left, right].every((side) => names.has(namesIn(side).at(-1) ?? ''));
}

const byKey = memoize((terms: Term[]) => groupBy(terms, ({ key }) => key), new WeakMap());
const count = (terms: Term[], { key }: Term) => byKey(terms).get(key)?.length ?? 0;
const compactOf = memoize(({ code }: Unit) => compact(code), new WeakMap());
const occurrences = (unit: Unit, { text }: Term) =>
  text.length > 12 ? compactOf(unit).split(compact(text)).length : NaN;

/** `!user?.id` also turns a missing `user` away. */
const isChainedOn = ({ text }: Term, { operator, negated, left }: Term) =>
  operator === '' && negated && ['?.', '&.', '?->'].some((dot) => text.startsWith(left + dot));

/** `user && user.age < 18` only keeps the old test from crashing. */
const isPresenceTest = (extra: Term, terms: Term[]) =>
  extra.operator === '' && !extra.negated && terms.some(({ key }) => key.includes(extra.left));

/** The term with its variables left out, which a rename does not change. */
const shapeOf = ({ key }: Term) => key.replace(/(?<![\w."])[a-z_$@]\w*(?![\w("])/g, '_');

export const isReworded = (term: Term, others: Term[]) =>
  others.some(
    (it) =>
      likeness(it.words, term.words) >= REWORDED ||
      (shapeOf(it) === shapeOf(term) && /[\w"]{2}|<|\d/.test(shapeOf(term))),
  );

/** `if (user.isAdmin) { drop() }` became `drop()`. */
function lostPermit(guard: Branch, terms: Term[], fresh: Term[], { is, after }: Versions): Loss | undefined {
  const gone = terms.filter(
    (term) => !term.negated && isAboutAccess(term.text) && count(termsOf(is), term) === 0 && !isReworded(term, fresh),
  );
  const isDecision = gone.some(({ text }) => /\b(is|has|can|may)[A-Z_]|[=?]|admin|allowed|authori[sz]ed/i.test(text));
  if (!isDecision || guard.idle || !compact(after.code).includes(compact(guard.action.slice(-60)))) return undefined;
  return {
    kind: 'branch',
    code: guard.condition,
    index: guard.index,
    terms: gone,
    what: `now runs code that needed ${textOf(gone)} without it`,
  };
}
