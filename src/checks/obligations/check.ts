import type { CheckResult, RunSubject } from '../subject.js';

export async function checkObligations(subject: RunSubject): Promise<CheckResult> {
  return { skipped: 'Not built yet.' };
}
