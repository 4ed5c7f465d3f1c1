import type { CheckResult, RunSubject } from '../subject.js';

export async function checkContract(subject: RunSubject): Promise<CheckResult> {
  return { skipped: 'Not built yet.' };
}
