import type { Finding, Report } from '../report/schema.js';
import { blocks } from '../report/verdict.js';
import { count } from '../support/count.js';

export const warns = (finding: Finding): boolean => finding.severity === 'warning' && !finding.accepted;

/** The verdict in a few words, short enough for a commit status. It holds none of the pull request's text. */
export function headline({ verdict, enforced, findings, gaps }: Report): string {
  const [errors, warnings] = [findings.filter(blocks).length, findings.filter(warns).length];
  const unchecked = gaps.filter(({ accepted }) => !accepted).length;
  const accepted = [...findings, ...gaps].filter((item) => item.accepted).length;
  const counts = [
    errors && count(errors, 'error'),
    unchecked && `${count(unchecked, 'thing')} not checked`,
    warnings && count(warnings, 'warning'),
    accepted && `${accepted} accepted`,
  ].filter(Boolean);
  const word = { pass: 'Passed', fail: enforced ? 'Blocked' : 'Would be blocked', incomplete: 'Could not finish' }[
    verdict
  ];
  return `${word}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}${enforced ? '' : ' (report only)'}`;
}

/** What was looked at, as short phrases. */
export function coverage(report: Report): string[] {
  const { claims, symbols, boundary, provenance, usage, checks } = report;
  const tally = (values: string[], order: string[]) =>
    order
      .map((value) => [values.filter((other) => other === value).length, value] as const)
      .flatMap(([number, value]) => (number > 0 ? `${number} ${value}` : []))
      .join(', ');
  const definitions = symbols.filter(({ kind }) => kind !== 'hunk').length;
  const verdicts = claims.map(({ verdict }) => verdict);
  const statuses = boundary.map(({ status }) => status);
  const tokens = count(usage.inputTokens + usage.outputTokens, 'token');
  return [
    definitions > 0 && count(definitions, 'changed symbol'),
    checks.claims.status !== 'skipped' &&
      (claims.length > 0 ? `claims: ${tally(verdicts, ['refuted', 'confirmed', 'unverified'])}` : 'no claims'),
    boundary.length > 0 && `boundary tests: ${tally(statuses, ['broken', 'error', 'held'])}`,
    // Where only the boundary tests were asked for, a bare pass would suggest that some ran.
    checks.claims.status === 'skipped' &&
      checks.boundary.reason?.startsWith('Nothing is protected') &&
      checks.boundary.reason,
    provenance.logs.length > 0 && count(provenance.logs.length, 'agent log'),
    checks.contract.status === 'pass' && 'contract kept',
    provenance.model && `model: ${tokens}${usage.usd === undefined ? '' : `, $${usage.usd.toFixed(3)}`}`,
  ].filter((phrase) => typeof phrase === 'string');
}
