import type { CheckResult, Subject } from '../subject.js';

export async function checkClaims(subject: Subject): Promise<CheckResult> {
  return { skipped: 'Not built yet.' };
}
