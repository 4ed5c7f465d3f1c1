import type { Claim } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import type { Decision, Proposition, Statement } from '../types.js';
import { unverified, type Decider } from './verdicts.js';

interface Entry<Type extends Proposition['type']> {
  kind: Claim['kind'];
  /** A review needs few of the deciders, and some bring a parser with them. */
  load: () => Promise<Decider<Type>>;
  /** What is looked at, for the decision log. */
  plan: string;
}

const DIFF = 'Compare the symbols and lines of the diff with what is said of them.';
const EXTENT = 'Compare the code of every changed file, comments aside, with the scope that is stated.';
const USES = 'Find every use of the symbol in production code.';

const ENTRIES: { [Type in Proposition['type']]: Entry<Type> } = {
  passed: {
    kind: 'tests',
    load: async () => (await import('./passed/decide.js')).decidePassed,
    plan: 'Find the last run that covers the claim, and read its result.',
  },
  added: { kind: 'change', load: async () => (await import('./added.js')).decideAdded, plan: DIFF },
  removed: { kind: 'change', load: async () => (await import('./removed.js')).decideRemoved, plan: DIFF },
  changed: { kind: 'change', load: async () => (await import('./changed.js')).decideChanged, plan: DIFF },
  renamed: { kind: 'change', load: async () => (await import('./renamed.js')).decideRenamed, plan: DIFF },
  moved: { kind: 'change', load: async () => (await import('./renamed.js')).decideMoved, plan: DIFF },
  testsAdded: {
    kind: 'change',
    load: async () => (await import('./tests-added.js')).decideTestsAdded,
    plan: 'Look for new test cases, and for what they call.',
  },
  callersUpdated: {
    kind: 'change',
    load: async () => (await import('./callers.js')).decideCallersUpdated,
    plan: 'Look for uses of the old name or the old parameters.',
  },
  docsOnly: { kind: 'scope', load: async () => (await import('./scope.js')).decideDocsOnly, plan: EXTENT },
  testsOnly: { kind: 'scope', load: async () => (await import('./scope.js')).decideTestsOnly, plan: EXTENT },
  testsUntouched: { kind: 'scope', load: async () => (await import('./changed.js')).decideTestsUntouched, plan: DIFF },
  onlyTouches: { kind: 'scope', load: async () => (await import('./scope.js')).decideOnlyTouches, plan: EXTENT },
  untouched: { kind: 'scope', load: async () => (await import('./changed.js')).decideUntouched, plan: DIFF },
  noNewDependencies: {
    kind: 'scope',
    load: async () => (await import('./dependencies.js')).decideNoNewDependencies,
    plan: 'Compare what each manifest declares before and after.',
  },
  apiUnchanged: {
    kind: 'scope',
    load: async () => (await import('./api.js')).decideApiUnchanged,
    plan: 'Compare the exported names and signatures before and after.',
  },
  cleanedUp: {
    kind: 'cleanup',
    load: async () => (await import('./cleanup.js')).decideCleanedUp,
    plan: 'Look for what is said to be gone, in the code and in the ledger.',
  },
  guardedBy: {
    kind: 'assumption',
    load: async () => (await import('./guarded.js')).decideGuardedBy,
    plan: 'Walk up from the symbol to each entry point, and look for the check on the way.',
  },
  onlyCalledFrom: {
    kind: 'assumption',
    load: async () => (await import('./uses.js')).decideOnlyCalledFrom,
    plan: USES,
  },
  unused: { kind: 'assumption', load: async () => (await import('./uses.js')).decideUnused, plan: USES },
};

export const kindOf = ({ type }: Proposition): Claim['kind'] => ENTRIES[type].kind;
export const planOf = ({ type }: Proposition): string => ENTRIES[type].plan;

/** Settles a proposition from the facts, whoever read it. */
export async function decide(proposition: Proposition, statement: Statement, subject: Subject): Promise<Decision> {
  const decider = (await ENTRIES[proposition.type].load()) as Decider<Proposition['type']>;
  const against = async (facts: Subject) => decider(proposition, statement, facts);
  const decision = await against(subject);
  if (proposition.type === 'passed') {
    return proposition.ifRun && decision.rule?.id !== 'tests-failed'
      ? unverified('The claim names no check.')
      : decision;
  }
  if (decision.verdict !== 'refuted') return decision;
  const { excuseFor } = await import('./standing.js');
  const excuse = await excuseFor({ kind: kindOf(proposition), statement, decision, against }, subject);
  return excuse ? unverified(excuse) : decision;
}
