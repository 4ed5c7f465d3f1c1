import { shortId } from '../../report/digest.js';
import type { FindingDraft } from '../../report/rule.js';
import type { Claim } from '../../report/schema.js';
import type { Judged } from './types.js';

/** The judged statements as the report's claims and findings. */
export function toReport(judged: Judged[]): { claims: Claim[]; findings: FindingDraft[] } {
  const claims = judged.map(toClaim);
  const findings = judged.flatMap(({ statement, by, decision }, index) => {
    const { rule, reason, remedy, route, symbol, evidence } = decision;
    const { id, text, origin } = claims[index]!;
    const said = origin && (('sentence' in statement && statement.sentence) || text);
    // One fault is one finding, in however many wordings the agent denied it.
    const key = by === 'rules' ? `${symbol} ${reason.replace(/(:|\bstep )\d+/g, '')}` : id;
    return rule ? [{ rule, key, message: reason, said, claim: id, remedy, route, symbol, evidence }] : [];
  });
  return { claims, findings };
}

function toClaim({ statement, proposition, kind, by, decision, ...account }: Judged): Claim {
  const { text, symbols } = statement;
  return {
    id: shortId(account.key ?? text, kind, JSON.stringify(proposition ?? null)),
    text,
    origin: 'origin' in statement ? statement.origin : undefined,
    kind,
    symbols,
    plan: account.plan ?? '',
    inputBoundary: account.inputBoundary ?? decision.route?.[0]?.name ?? '',
    suspectedFlaw: account.suspectedFlaw ?? (decision.verdict === 'refuted' ? decision.reason : ''),
    verdict: decision.verdict,
    by,
    reason: decision.reason,
    evidence: decision.evidence,
    probe: account.probe,
  };
}
