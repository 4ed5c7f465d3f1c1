import type { CheckResult, Subject } from '../../subject.js';
import type { Judged, Statement } from '../types.js';

/** What the agent said, and what the rules made of it. */
export interface Read {
  statements: Statement[];
  judged: Judged[];
}

export type Deepened = CheckResult & { judged: Judged[] };

/** Adds what scanners and the model find. Both load on demand, so that a review without them pays nothing. */
export async function deepen(read: Read, subject: Subject): Promise<Deepened> {
  const { reviewer, scanners } = subject;
  if (!reviewer && scanners.length === 0) return { judged: read.judged };
  const { scan, noteOn } = await import('./scanners.js');
  const { warnings, gaps } = await scan(subject);
  if (!reviewer) return { judged: read.judged, findings: warnings.map(noteOn), gaps };

  const { inquire } = await import('./inquiry.js');
  const { upheld, ...found } = await inquire(read, warnings, { ...subject, reviewer });
  const findings = warnings.filter((warning) => !upheld.includes(warning)).map(noteOn);
  return { ...found, findings, gaps: [...gaps, ...found.gaps] };
}
