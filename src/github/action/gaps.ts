import { InputError, messageOf } from '../../errors.js';
import { shortId } from '../../report/digest.js';
import type { GapDraft } from '../../report/rule.js';
import { CHECKS } from '../../report/names.js';
import type { CheckName, Report } from '../../report/schema.js';
import { maskAll } from '../../report/secrets.js';
import { settle } from '../../report/verdict.js';
import { VERSION } from '../../version.js';

export function withGaps(report: Report, check: CheckName, drafts: GapDraft[]): Report {
  const gaps = maskAll(drafts).map(({ key, cause, remedy }) => ({ id: shortId(check, key), check, cause, remedy }));
  return settle({ ...report, gaps: [...report.gaps, ...gaps] });
}

/** An error as a gap, which a person can accept: a fault in the set-up or in sayso must not freeze a repository. */
export const gapFor = (error: unknown): GapDraft =>
  error instanceof InputError
    ? { key: error.message.split(': ')[0]!, cause: error.message, remedy: error.remedy }
    : {
        key: 'crash',
        cause: `sayso crashed: ${messageOf(error)}.`,
        remedy: "Re-run the job, and report the log's trace.",
      };

/** The report of a review that could not begin. Its gap is the boundary check's, so that neither status passes. */
export function failedReport(error: unknown, ends: { base: string; head: string }, enforced: boolean): Report {
  const skipped = CHECKS.map((name) => [name, { status: 'skipped', reason: 'The review could not begin.' }]);
  const report: Report = {
    version: 1,
    verdict: 'incomplete',
    enforced,
    checks: Object.fromEntries(skipped) as Report['checks'],
    agents: [],
    symbols: [],
    claims: [],
    findings: [],
    gaps: [],
    boundary: [],
    runs: [],
    notices: [],
    timeline: [],
    repairs: [],
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
    provenance: { sayso: VERSION, base: ends.base, head: ends.head, policy: '', logs: [] },
  };
  return withGaps(report, 'boundary', [gapFor(error)]);
}
