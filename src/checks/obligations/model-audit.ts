import type { CheckResult, RunSubject } from '../subject.js';

/** Finds the obligations that no table knows. `kinds` are the config's own, as sentences. */
export async function auditWithModel(subject: RunSubject, kinds: string[] = []): Promise<CheckResult> {
  const { reviewer, record } = subject;
  if (!reviewer || !record.steps.some(({ kind }) => kind === 'tool')) return {};
  return (await import('./model/audit.js')).audit(subject, reviewer, kinds);
}
