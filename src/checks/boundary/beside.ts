import type { BoundaryResult } from '../../report/schema.js';
import { describeLoss, lostCases, namesOf, type Allowance } from './lost.js';
import { givenThatItHolds, type Outcome } from './outcome.js';
import type { TrialOutcome } from './trial.js';

export type Verdict = Outcome & Pick<BoundaryResult, 'failsOnBase' | 'inherited'>;

/** The head's outcome in the light of the base's, which shows what the test's cases are and that it can run here. */
export function beside(head: TrialOutcome, base: Outcome | undefined, allowance?: Allowance): Verdict {
  if (!base) return head;
  if (head.status === 'held') {
    // A word of success that the base's run does not print comes from the change, not from the test.
    if (base.silent && head.cases.every(({ witness }) => witness)) return { ...base, failsOnBase: true };
    const lost = lostCases(head, base, allowance);
    return lost.length > 0 ? { ...head, status: 'error', detail: describeLoss(lost, head), lacksCase: true } : head;
  }
  if (base.status === 'held' || (base.silent && !head.silent)) return givenThatItHolds(head, base);
  if (!ranToAResult(head)) return { ...head, failsOnBase: true };
  if (!ranToAResult(base)) return head;

  // The change answers only for the cases that the base branch does not fail.
  const [excused, passing] = [namesOf(base, 'failed'), namesOf(base, 'passed')];
  const stillPassing = namesOf(head, 'passed');
  const isWorse =
    namesOf(head, 'failed').some((name) => !excused.includes(name)) ||
    passing.some((name) => !stillPassing.includes(name)) ||
    head.status !== base.status;
  if (!isWorse) return { ...head, failsOnBase: true, inherited: true };
  const rest = givenThatItHolds(head.judgedAgain!({ expected: passing, excused }), base);
  return rest.status === 'held' ? head : rest;
}

/** Otherwise the fault may be this machine's, and the run says nothing of the code. */
const ranToAResult = ({ status, lacksCase }: Outcome) => status === 'broken' || lacksCase;
