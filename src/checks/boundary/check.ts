import type { CheckResult, Subject } from '../subject.js';

export async function checkBoundary(subject: Subject): Promise<CheckResult> {
  return { skipped: 'Not built yet.' };
}
