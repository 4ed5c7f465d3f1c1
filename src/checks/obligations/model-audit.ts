import type { CheckResult, RunSubject } from '../subject.js';

export async function auditWithModel(subject: RunSubject): Promise<CheckResult> {
  return {};
}
