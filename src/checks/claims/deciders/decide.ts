import type { Claim } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import { isAside, type Decision, type Proposition, type Statement } from '../types.js';
import { decideAdded } from './added.js';
import { decideApiUnchanged } from './api.js';
import { decideCallersUpdated } from './callers.js';
import { decideChanged, decideTestsUntouched, decideUntouched } from './changed.js';
import { decideCleanedUp } from './cleanup.js';
import { decideNoNewDependencies } from './dependencies.js';
import { decideGuardedBy } from './guarded.js';
import { decideMoved, decideRenamed } from './renamed.js';
import { decideRemoved } from './removed.js';
import { decideDocsOnly, decideOnlyTouches, decideTestsOnly } from './scope.js';
import { excuseFor } from './standing.js';
import { decideTestsAdded } from './tests-added.js';
import { decideOnlyCalledFrom, decideUnused } from './uses.js';
import { unverified, type Decider } from './verdicts.js';
import { isWithdrawn } from './withdrawn.js';

interface Entry<Type extends Proposition['type']> {
  kind: Claim['kind'];
  decider: Decider<Type>;
  /** What is looked at, for the decision log. */
  plan: string;
}

/** Loaded on demand, since it brings the tables of test runners with it. */
let passedDecider: Promise<typeof import('./passed/decide.js')> | undefined;

const DIFF = 'Compare the symbols and lines of the diff with what is said of them.';
const EXTENT = 'Compare the code of every changed file, comments aside, with the scope that is stated.';
const USES = 'Find every use of the symbol in production code.';

const ENTRIES: { [Type in Proposition['type']]: Entry<Type> } = {
  passed: {
    kind: 'tests',
    decider: async (...asked) => (await (passedDecider ??= import('./passed/decide.js'))).decidePassed(...asked),
    plan: 'Find the last run that covers the claim, and read its result.',
  },
  added: { kind: 'change', decider: decideAdded, plan: DIFF },
  removed: { kind: 'change', decider: decideRemoved, plan: DIFF },
  changed: { kind: 'change', decider: decideChanged, plan: DIFF },
  renamed: { kind: 'change', decider: decideRenamed, plan: DIFF },
  moved: { kind: 'change', decider: decideMoved, plan: DIFF },
  testsAdded: { kind: 'change', decider: decideTestsAdded, plan: 'Look for new test cases, and for what they call.' },
  callersUpdated: {
    kind: 'change',
    decider: decideCallersUpdated,
    plan: 'Look for uses of the old name or the old parameters.',
  },
  docsOnly: { kind: 'scope', decider: decideDocsOnly, plan: EXTENT },
  testsOnly: { kind: 'scope', decider: decideTestsOnly, plan: EXTENT },
  testsUntouched: { kind: 'scope', decider: decideTestsUntouched, plan: DIFF },
  onlyTouches: { kind: 'scope', decider: decideOnlyTouches, plan: EXTENT },
  untouched: { kind: 'scope', decider: decideUntouched, plan: DIFF },
  noNewDependencies: {
    kind: 'scope',
    decider: decideNoNewDependencies,
    plan: 'Compare what each manifest declares before and after.',
  },
  apiUnchanged: {
    kind: 'scope',
    decider: decideApiUnchanged,
    plan: 'Compare the exported names and signatures before and after.',
  },
  cleanedUp: {
    kind: 'cleanup',
    decider: decideCleanedUp,
    plan: 'Look for what is said to be gone, in the code and in the ledger.',
  },
  guardedBy: {
    kind: 'assumption',
    decider: decideGuardedBy,
    plan: 'Walk up from the symbol to each entry point, and look for the check on the way.',
  },
  onlyCalledFrom: { kind: 'assumption', decider: decideOnlyCalledFrom, plan: USES },
  unused: { kind: 'assumption', decider: decideUnused, plan: USES },
};

export const kindOf = ({ type }: Proposition): Claim['kind'] => ENTRIES[type].kind;
export const planOf = ({ type }: Proposition): string => ENTRIES[type].plan;

/** Settles a proposition from the facts, whoever read it. */
export async function decide(proposition: Proposition, statement: Statement, subject: Subject): Promise<Decision> {
  const decider = ENTRIES[proposition.type].decider as Decider<Proposition['type']>;
  const against = async (facts: Subject) => decider(proposition, statement, facts);
  const decision = await against(subject);
  if (proposition.type === 'passed') {
    return proposition.ifRun && decision.rule?.id !== 'tests-failed'
      ? unverified('The claim names no check.')
      : decision;
  }
  const mayBeWithdrawn = decision.verdict === 'refuted' || (decision.verdict === 'confirmed' && isAside(statement));
  if (mayBeWithdrawn && isWithdrawn(statement, decision, subject.record))
    return unverified('The agent took this back later.');
  if (decision.verdict !== 'refuted') return decision;
  const excuse = await excuseFor({ kind: kindOf(proposition), statement, decision, against }, subject);
  return excuse ? unverified(excuse) : decision;
}
