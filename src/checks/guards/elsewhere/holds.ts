// Whether other code has the guard that a unit lost.
import { memoize } from '../../../support/memoize.js';
import type { Call } from '../read/calls.js';
import type { Term } from '../read/conditions.js';
import { factsOf, termsOf, type Facts } from '../read/facts.js';
import type { Pair } from '../read/pairs.js';
import { isReworded } from '../removed/heirs.js';
import type { Loss } from '../removed/loss.js';
import { isGeneric } from '../removed/roles.js';
import { shortName } from '../removed/wires.js';
import { compact, likeness, missingFrom, shared, wordsOf } from '../words.js';

const NOTHING: Facts = { branches: [], calls: [], wires: [] };

/** What a unit has now that it did not have. */
export const gainsOf = memoize(async ({ before, after }: Pair): Promise<Facts> => {
  const [was, is] = await Promise.all([before ? factsOf(before) : NOTHING, after ? factsOf(after) : NOTHING]);
  const edited = missingFrom(is.branches, was.branches, ({ condition }) => compact(condition));
  const terms = new Set(missingFrom(termsOf(is), termsOf(was), ({ key }) => key).map(({ key }) => key));
  return {
    branches: edited.map((it) => ({ ...it, cases: it.cases.map((own) => own.filter((term) => terms.has(term.key))) })),
    calls: missingFrom(is.calls, was.calls, ({ name }) => name),
    wires: missingFrom(is.wires, was.wires, ({ name, route }) => `${route} ${name}`),
  };
}, new WeakMap());

export function holds({ branches, calls, wires }: Facts, { name, terms, code, action = '' }: Loss): boolean {
  const isSame = (call: Call) => !isGeneric(call.name) || call.args.some((it) => it.length > 2 && code.includes(it));
  if (name)
    return calls.some((it) => it.name === name && isSame(it)) || wires.some((it) => shortName(it.name) === name);
  const message = /["'`][^"'`]{12,}/.exec(action)?.[0].slice(1);
  return branches.some(
    (branch) =>
      terms?.some((term) => isReworded(term, branch.cases.flat())) ||
      (message &&
        branch.action.includes(message) &&
        terms?.some(({ words }) => shared(words, wordsOf(branch.condition)) > 0)),
  );
}

const isAlike = (term: Term, other: Term) =>
  other.operator === term.operator && likeness(term.words, other.words) >= 0.6;

/** Code that was there all along stands for a guard only if it makes much the same test. */
export const repeats = (facts: Facts, loss: Loss) =>
  loss.terms
    ? facts.branches.some(({ cases }) => loss.terms!.every((term) => cases.flat().some((it) => isAlike(term, it))))
    : holds(facts, loss);
