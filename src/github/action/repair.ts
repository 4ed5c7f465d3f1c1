import type { Report } from '../../report/schema.js';
import type { ReviewOptions } from '../../review.js';
import type { Brief } from './judge.js';

/** `mode: repair` adds proposals to a failing report. They change no verdict, and nothing is pushed. */
export function withRepairs(report: Report, options: ReviewOptions, { job, target: { pull } }: Brief): Promise<Report> {
  void options;
  if (job.inputs.mode !== 'repair' || report.verdict !== 'fail') return Promise.resolve(report);
  const notice =
    job.event !== 'pull_request' || pull?.fork !== false
      ? 'No repair was tried: it runs only on `pull_request`, for a branch of this repository.'
      : 'No repair was tried: this build has none.';
  return Promise.resolve({ ...report, notices: [...report.notices, notice] });
}
