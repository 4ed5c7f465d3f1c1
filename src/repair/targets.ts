import { groupBy } from '../support/group-by.js';
import type { Finding, Report } from '../report/schema.js';
import type { Reviewed, Target } from './types.js';

/** A suspicion, and claims that only other words, a new test or less work would make true. */
const NOT_FOR_A_PATCH = ['refutation-unsettled', 'scope-exceeded', 'dependency-added', 'tests-not-added'];

/**
 * What a patch may be written for, in groups that get one patch each. No patch passes while any test fails, so
 * whatever makes one fail is in the first group. `byRules` is the same review without the model.
 */
export function groupTargets(reviewed: Reviewed, byRules: Report): Target[][] {
  const targets = reviewed.report.findings.flatMap((finding) => {
    const cause = causeOf(finding, reviewed);
    return cause ? [{ finding, ...cause, needsModel: !byRules.findings.some(({ id }) => id === finding.id) }] : [];
  });
  const failing = targets.filter(({ note, claim }) => note ?? claim?.kind === 'tests');
  const placeOf = ({ finding }: Target) => finding.symbol ?? finding.id;
  const places = failing.map(placeOf);
  const first = [...failing, ...targets.filter((it) => !failing.includes(it) && places.includes(placeOf(it)))];
  const others = targets.filter((target) => !first.includes(target));
  return [first, ...groupBy(others, placeOf).values()].filter(({ length }) => length > 0);
}

function causeOf(finding: Finding, { report, subject }: Reviewed): Pick<Target, 'claim' | 'note'> | undefined {
  const { rule, severity, symbol, evidence } = finding;
  const { notes, config } = subject.policy;
  const cites = (test?: string) => evidence.some(({ source, path }) => source === 'test' && path === test);
  if (severity === 'note' || NOT_FOR_A_PATCH.includes(rule)) return undefined;
  if (rule === 'invariant-broken') return { note: notes.find(({ id }) => cites(id)) };

  const claim = report.claims.find(({ id, verdict }) => id === finding.claim && verdict === 'refuted');
  const isAboutCode =
    claim?.kind === 'tests' ? cites(config.test) : (symbol ?? evidence.some(({ source }) => source === 'code'));
  return claim && isAboutCode ? { claim } : undefined;
}
