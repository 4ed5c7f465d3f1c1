import type { CheckResult, Subject } from '../subject.js';

export async function checkGuards(subject: Subject): Promise<CheckResult> {
  return { skipped: 'Not built yet.' };
}
