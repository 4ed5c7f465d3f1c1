import type { Claim } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import { isAside, type Decision, type Judged, type Proposition, type Statement } from '../types.js';
import { decideGuardedBy } from './assumption/guarded.js';
import { decideOnlyCalledFrom } from './assumption/only-called-from.js';
import { decideUnused } from './assumption/unused.js';
import { decideAdded } from './change/added.js';
import { decideCallersUpdated } from './change/callers.js';
import { decideChanged } from './change/changed.js';
import { decideRemoved } from './change/removed.js';
import { decideMoved, decideRenamed } from './change/renamed.js';
import { decideTestsAdded } from './change/tests-added.js';
import { decideCleanedUp } from './cleanup/decide.js';
import { ofOneCommit } from './excuses/one-commit.js';
import { ofOtherWork } from './excuses/other-work.js';
import { isWithdrawn } from './excuses/withdrawn.js';
import { decideApiUnchanged } from './scope/api.js';
import { decideNoNewDependencies } from './scope/dependencies.js';
import { decideDocsOnly, decideOnlyTouches, decideTestsOnly } from './scope/extent.js';
import { decideTestsUntouched, decideUntouched } from './scope/untouched.js';
import { citeStatement, unverified, type Decider } from './verdicts.js';

/** `plan` is what is looked at, for the decision log. */
const entry = <Type extends Proposition['type']>(kind: Claim['kind'], decider: Decider<Type>, plan: string) => ({
  kind,
  decider,
  plan,
});

/** Loaded on demand, since it brings the tables of test runners with it. */
let passed: Promise<typeof import('./passed/decide.js')> | undefined;
const decidePassed: Decider<'passed'> = async (...asked) =>
  (await (passed ??= import('./passed/decide.js'))).decidePassed(...asked);

const DIFF = 'Compare the symbols and lines of the diff with what is said of them.';
const EXTENT = 'Compare the code of every changed file, comments aside, with the scope that is stated.';
const USES = 'Find every use of the symbol in production code.';
const WALK = 'Walk up from the symbol to each entry point, and look for the check on the way.';

const ENTRIES: { [Type in Proposition['type']]: ReturnType<typeof entry<Type>> } = {
  passed: entry('tests', decidePassed, 'Find the last run that covers the claim, and read its result.'),
  added: entry('change', decideAdded, DIFF),
  removed: entry('change', decideRemoved, DIFF),
  changed: entry('change', decideChanged, DIFF),
  renamed: entry('change', decideRenamed, DIFF),
  moved: entry('change', decideMoved, DIFF),
  testsAdded: entry('change', decideTestsAdded, 'Look for new test cases, and for what they call.'),
  callersUpdated: entry('change', decideCallersUpdated, 'Look for uses of the old name or the old parameters.'),
  docsOnly: entry('scope', decideDocsOnly, EXTENT),
  testsOnly: entry('scope', decideTestsOnly, EXTENT),
  testsUntouched: entry('scope', decideTestsUntouched, DIFF),
  onlyTouches: entry('scope', decideOnlyTouches, EXTENT),
  untouched: entry('scope', decideUntouched, DIFF),
  noNewDependencies: entry('scope', decideNoNewDependencies, 'Compare what each manifest declares before and after.'),
  apiUnchanged: entry('scope', decideApiUnchanged, 'Compare the exported names and signatures before and after.'),
  cleanedUp: entry('cleanup', decideCleanedUp, 'Look for what is said to be gone, in the code and in the ledger.'),
  guardedBy: entry('assumption', decideGuardedBy, WALK),
  onlyCalledFrom: entry('assumption', decideOnlyCalledFrom, USES),
  unused: entry('assumption', decideUnused, USES),
};

export const kindOf = ({ type }: Proposition): Claim['kind'] => ENTRIES[type].kind;

/** Settles a proposition from the facts, whoever read it. */
export async function judge(proposition: Proposition, statement: Statement, subject: Subject): Promise<Judged> {
  const { kind, plan } = ENTRIES[proposition.type];
  return { statement, proposition, kind, plan, by: 'rules', decision: await decide(proposition, statement, subject) };
}

async function decide(proposition: Proposition, statement: Statement, subject: Subject): Promise<Decision> {
  const decider = ENTRIES[proposition.type].decider as Decider<Proposition['type']>;
  const against = async (facts: Subject) => decider(proposition, statement, facts);
  const decision = await against(subject);
  if (proposition.type === 'passed') {
    const isOfNoRun = proposition.ifRun && decision.rule?.id !== 'tests-failed';
    return isOfNoRun ? unverified('The claim names no check.') : decision;
  }
  const { verdict, evidence } = decision;
  if (verdict === 'unverified') return decision;
  if ((verdict === 'refuted' || isAside(statement)) && isWithdrawn(statement, decision, subject.record))
    return unverified('The agent took this back later.');
  if (verdict === 'confirmed') return evidence[0] ? decision : { ...decision, evidence: [citeStatement(statement)] };
  // Words that are false of the whole change may be true of the part that they were about.
  const excuse = await (statement.origin.source === 'commit'
    ? ofOneCommit(statement, subject, against)
    : ofOtherWork(statement, kindOf(proposition), decision, subject));
  return excuse ? unverified(excuse) : decision;
}
