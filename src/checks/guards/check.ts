import type { FindingDraft } from '../../report/rule.js';
import type { Evidence } from '../../report/schema.js';
import type { CheckResult, Subject } from '../subject.js';
import { ignoredTests } from './gate/ignored-tests.js';
import { mayRunChecks } from './gate/lines.js';
import { editedGate } from './gate/own-files.js';
import { weakenedTests } from './gate/tests.js';
import { loweredThresholds } from './gate/thresholds.js';
import { fixesNear } from './history/fixes.js';
import { changedUnits } from './read/pairs.js';
import { removedGuards } from './removed/find.js';
import { unsafeForms } from './unsafe/find.js';

const NO_HISTORY = 'Some earlier security fixes were not compared with the change, since this clone lacks their files.';

const lineOf = ({ source, path, line = 0 }: Evidence, offset = 0) => `${source} ${path} ${line + offset}`;

/** Finds the protection that a change takes away, whatever the agent said about it. */
export async function checkGuards(subject: Subject): Promise<CheckResult> {
  const { change, policy, range } = subject;
  const [{ fixes, isComplete }, { pairs, lost }] = await Promise.all([
    fixesNear(change.files, range.mergeBase, policy.config.guards.history),
    lostProtection(subject),
  ]);
  const history = fixes.length > 0 ? await import('./history/find.js') : undefined;
  return {
    notices: isComplete ? [] : [NO_HISTORY],
    findings: [
      ...(history ? await history.withUndoneFixes(lost, fixes, pairs, subject) : lost),
      ...(await weakenedTests(change, pairs)),
      ...(await ignoredTests(change)),
      // On demand, since it loads the shell parser.
      ...(change.files.some(mayRunChecks) ? await (await import('./gate/ci.js')).weakenedCi(change) : []),
      ...(await loweredThresholds(change)),
      ...(await editedGate(change)),
    ],
  };
}

async function lostProtection({ change, policy }: Subject) {
  const pairs = await changedUnits(change);
  const unsafe = await unsafeForms(pairs, change.files);
  const removed = await removedGuards(change, pairs, policy.config.guards.own);
  // A safe form is often a call that guards too, or needs a check just before it, and the form's finding says more.
  const told = new Set(unsafe.flatMap(({ evidence }) => evidence.flatMap((it) => [lineOf(it), lineOf(it, -1)])));
  const isNews = ({ rule, evidence }: FindingDraft) =>
    rule.severity === 'error' || !evidence.every((it) => told.has(lineOf(it)));
  return { pairs, lost: [...removed.filter(isNews), ...unsafe] };
}
