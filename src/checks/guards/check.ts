import type { CheckResult, Subject } from '../subject.js';
import { weakenedCi } from './gate/ci.js';
import { editedGate } from './gate/own-files.js';
import { weakenedTests } from './gate/tests.js';
import { loweredThresholds } from './gate/thresholds.js';
import { changedUnits } from './read/pairs.js';
import { removedGuards } from './removed/find.js';
import { unsafeForms } from './unsafe/find.js';

/** Finds the protection that a change takes away, whatever the agent said about it. */
export async function checkGuards({ change, policy }: Subject): Promise<CheckResult> {
  const pairs = await changedUnits(change);
  return {
    findings: [
      ...(await removedGuards(change, pairs, policy.config.guards.own)),
      ...unsafeForms(pairs, change.files),
      ...(await weakenedTests(change, pairs)),
      ...(await weakenedCi(change)),
      ...(await loweredThresholds(change)),
      ...(await editedGate(change)),
    ],
  };
}
