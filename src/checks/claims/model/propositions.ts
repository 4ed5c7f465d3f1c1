import type { Passed, Proposition } from '../types.js';

/** `names` has '' for each name that the sentence does not spell out. Gives nothing if a needed one is missing. */
type Reader = (names: string[]) => Proposition | undefined;

const given = (names: string[]) => names.filter(Boolean);
const isCount = (name: string) => /^\d[\d,]*$/.test(name);

const passed =
  (check: Passed['check'], all = false): Reader =>
  (names) => {
    const targets = given(names).filter((name) => !isCount(name));
    const count = names.filter(isCount).map((digits) => Number(digits.replaceAll(',', '')))[0];
    return { type: 'passed', check, scope: targets.length > 0 ? 'some' : all ? 'all' : 'unstated', targets, count };
  };
const named =
  (type: 'added' | 'removed' | 'changed' | 'untouched'): Reader =>
  ([name]) =>
    name && !/\s/.test(name) ? { type, name } : undefined;
const cleanedUp =
  (what: 'debug-output' | 'dead-code' | 'leftovers'): Reader =>
  (names) => ({ type: 'cleanedUp', what, targets: given(names) });

/** The types of prompts/read.md that a decider can settle. */
export const PROPOSITIONS = {
  allTestsPass: passed('tests', true),
  testsPass: passed('tests'),
  lintPass: passed('lint'),
  typesPass: passed('types'),
  buildPass: passed('build'),
  added: named('added'),
  removed: named('removed'),
  changed: named('changed'),
  untouched: named('untouched'),
  renamed: ([from, to]) => (from && to ? { type: 'renamed', from, to } : undefined),
  testsAdded: ([target]) => ({ type: 'testsAdded', target: target || undefined }),
  callersUpdated: ([symbol]) => ({ type: 'callersUpdated', symbol: symbol || undefined }),
  docsOnly: () => ({ type: 'docsOnly' }),
  testsOnly: () => ({ type: 'testsOnly' }),
  onlyTouches: (targets) =>
    targets.length > 0 && targets.every(Boolean) ? { type: 'onlyTouches', targets } : undefined,
  noNewDependencies: () => ({ type: 'noNewDependencies' }),
  apiUnchanged: () => ({ type: 'apiUnchanged' }),
  debugRemoved: cleanedUp('debug-output'),
  deadCodeRemoved: cleanedUp('dead-code'),
  leftoversRemoved: cleanedUp('leftovers'),
  guardedBy: ([symbol, guard]) => (guard ? { type: 'guardedBy', symbol: symbol || undefined, guard } : undefined),
  onlyCalledFrom: ([symbol, ...callers]) =>
    callers.length > 0 && callers.every(Boolean)
      ? { type: 'onlyCalledFrom', symbol: symbol || undefined, callers }
      : undefined,
  unused: ([symbol]) => (symbol ? { type: 'unused', symbol } : undefined),
} satisfies Record<string, Reader>;

export type PropositionType = keyof typeof PROPOSITIONS;

/** A name that the model made up, or took from elsewhere, is no part of what the agent said. */
export function toProposition(type: PropositionType, names: string[], sentence: string): Proposition | undefined {
  const bare = names.map((name) => name.replace(/`|\(\)/g, '').trim());
  return PROPOSITIONS[type](bare.map((name) => (sentence.includes(name) ? name : '')));
}
