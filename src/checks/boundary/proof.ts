import type { Range } from '../../git/range.js';
import type { Invariant } from '../../policy/invariant.js';
import type { SandboxSettings } from '../../sandbox/types.js';
import { givenThatItHolds, type Outcome } from './outcome.js';
import { runTrial } from './trial.js';

/** The head's test, run on the code after and before the change. */
export interface Proof {
  after: Outcome;
  /** Absent if the test does not hold after the change. */
  before?: Outcome;
}

export async function prove(
  invariants: Invariant[],
  { head, mergeBase }: Pick<Range, 'head' | 'mergeBase'>,
  settings: SandboxSettings,
  onRun: (when: 'before' | 'after', command: string) => void,
): Promise<Map<Invariant, Proof>> {
  const saying = (when: 'before' | 'after') => (command: string) => onRun(when, command);
  const after = await runTrial({ code: head, tests: head, invariants, settings, retry: true, onRun: saying('after') });
  const holding = invariants.filter((invariant) => after.get(invariant)!.status === 'held');
  const before = await runTrial({
    code: mergeBase,
    tests: head,
    invariants: holding,
    settings,
    retry: true,
    onRun: saying('before'),
  });
  return new Map(
    invariants.map((invariant) => {
      const [later, earlier] = [after.get(invariant)!, before.get(invariant)];
      return [invariant, { after: later, before: earlier && givenThatItHolds(earlier, later) }];
    }),
  );
}
