import type { CheckResult, Subject } from '../../subject.js';
import type { Judged, Statement } from '../types.js';

export async function deepen(
  read: { statements: Statement[]; judged: Judged[] },
  subject: Subject,
): Promise<CheckResult & { judged: Judged[] }> {
  return { judged: read.judged };
}
