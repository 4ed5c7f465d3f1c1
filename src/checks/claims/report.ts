import { shortId } from '../../report/digest.js';
import type { FindingDraft } from '../../report/rule.js';
import type { Claim } from '../../report/schema.js';
import type { Judged } from './types.js';

/** The judged statements as the report's claims and findings. */
export function toReport(judged: Judged[]): { claims: Claim[]; findings: FindingDraft[] } {
  const claims = judged.map(toClaim);
  const findings = judged.flatMap(({ decision: { rule, reason, remedy, route, symbol, evidence } }, index) => {
    const { id, text, origin } = claims[index]!;
    const said = origin && text;
    return rule ? [{ rule, key: id, message: reason, said, claim: id, remedy, route, symbol, evidence }] : [];
  });
  return { claims, findings };
}

function toClaim({ statement, proposition, kind, by, decision, ...account }: Judged): Claim {
  const { text, symbols } = statement;
  return {
    id: shortId(text, JSON.stringify(proposition ?? symbols)),
    text,
    origin: 'origin' in statement ? statement.origin : undefined,
    kind,
    symbols,
    plan: account.plan ?? '',
    inputBoundary: account.inputBoundary ?? '',
    suspectedFlaw: account.suspectedFlaw ?? '',
    verdict: decision.verdict,
    by,
    reason: decision.reason,
    evidence: decision.evidence,
  };
}
