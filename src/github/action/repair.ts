import type { Report } from '../../report/schema.js';
import { mask } from '../../report/secrets.js';
import type { ReviewOptions } from '../../review.js';
import { gapFor } from './gaps.js';
import type { Brief } from './judge.js';

/** `mode: repair` adds proposals to a failing report. They change no verdict, and nothing is pushed. */
export async function withRepairs(report: Report, options: ReviewOptions, { job, target }: Brief): Promise<Report> {
  if (job.inputs.mode !== 'repair' || report.verdict !== 'fail') return report;
  const without = (why: string) => ({ ...report, notices: [...report.notices, `No repair was proposed: ${why}`] });
  if (job.event !== 'pull_request' || target.pull?.fork !== false) {
    return without('it runs only on `pull_request`, for a branch of this repository.');
  }
  try {
    const { repair } = await import('../../repair/repair.js');
    return { ...report, repairs: (await repair(options)).repairs };
  } catch (error) {
    const { cause, remedy } = gapFor(error);
    return without(mask(`${cause} ${remedy}`));
  }
}
