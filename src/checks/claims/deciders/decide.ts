import type { Claim } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import type { Decision, Proposition, Statement } from '../types.js';

const KINDS: Record<Proposition['type'], Claim['kind']> = {
  passed: 'tests',
  added: 'change',
  removed: 'change',
  changed: 'change',
  renamed: 'change',
  testsAdded: 'change',
  callersUpdated: 'change',
  docsOnly: 'scope',
  testsOnly: 'scope',
  noNewDependencies: 'scope',
  apiUnchanged: 'scope',
  onlyTouches: 'scope',
  cleanedUp: 'cleanup',
  guardedBy: 'assumption',
  onlyCalledFrom: 'assumption',
  unused: 'assumption',
};

export const kindOf = ({ type }: Proposition): Claim['kind'] => KINDS[type];

/** Settles a proposition from the facts, whoever read it. */
export function decide(proposition: Proposition, statement: Statement, subject: Subject): Promise<Decision> {
  return Promise.resolve({ verdict: 'unverified', reason: 'No rule decides this.', evidence: [] });
}
