import { CHECKS } from './names.js';
import type { CheckName, CheckStatus, Finding, Report } from './schema.js';

export const blocks = (finding: Finding): boolean => finding.severity === 'error' && !finding.accepted;

/** Derives each check's status and the verdict from the findings and gaps. Call it again after accepting one. */
export function settle(report: Report): Report {
  const checks = Object.fromEntries(CHECKS.map((name) => [name, statusOf(report, name)])) as Report['checks'];
  const statuses = Object.values(checks).map(({ status }) => status);
  const verdict = (['fail', 'incomplete'] as const).find((status) => statuses.includes(status)) ?? 'pass';
  return { ...report, checks, verdict };
}

function statusOf({ checks, findings, gaps }: Report, name: CheckName): CheckStatus {
  if (findings.some((finding) => finding.check === name && blocks(finding))) return { status: 'fail' };
  const gap = gaps.find(({ check, accepted }) => check === name && !accepted);
  if (gap) return { status: 'incomplete', reason: gap.cause };
  return checks[name].status === 'skipped' ? checks[name] : { status: 'pass' };
}

export const exitStatus = ({ verdict, enforced }: Report): number =>
  enforced ? { pass: 0, fail: 1, incomplete: 2 }[verdict] : 0;
