import { isInconclusive, whyInconclusive } from '../inconclusive.js';
import type { CheckResult, Subject } from '../subject.js';
import { editFindings } from './findings/edits.js';
import { protectedCodeFindings, touchedNotice } from './findings/protected.js';
import { resultFindings } from './findings/results.js';
import { suggestion } from './findings/suggestion.js';
import { revisionsOf } from './revisions.js';

/** Runs nothing: the tests' results are on the Subject, and may come from a job that ran the pull request's code. */
export async function checkBoundary(subject: Subject): Promise<CheckResult> {
  const { policy, change, range } = subject;
  const revisions = await revisionsOf(policy.notes, change, range.head);
  const { findings, gaps } = resultFindings(subject, revisions);
  const others = await Promise.all([
    editFindings(subject, revisions),
    protectedCodeFindings(subject, revisions),
    revisions.some(({ before }) => !before) ? [] : suggestion(subject),
  ]);
  const unprotected = policy.notes.length === 0 && revisions.length === 0;
  return {
    skipped: unprotected ? 'Nothing is protected yet. Record an invariant with `sayso protect`.' : undefined,
    findings: [...findings, ...others.flat()],
    gaps,
    notices: [...touchedNotice(subject), ...subject.tests.runs.filter(isInconclusive).map(whyInconclusive)],
  };
}
