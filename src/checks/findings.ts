import picomatch from 'picomatch';
import type { Config } from '../policy/config.js';
import { shortId } from '../report/digest.js';
import { checkQuotes } from '../report/evidence.js';
import { SEVERITIES } from '../report/names.js';
import type { FindingDraft } from '../report/rule.js';
import type { Finding } from '../report/schema.js';
import type { RunSubject } from './subject.js';

const rank = ({ severity }: Finding) => SEVERITIES.indexOf(severity);

/** Turns drafts into findings, blockers first. A draft with no quote that stands is dropped. */
export async function finishFindings(drafts: FindingDraft[], subject: RunSubject): Promise<Finding[]> {
  const texts = new Map(subject.change?.symbols.map(({ current }) => [current.id, current.text]));
  const finished = await Promise.all(
    drafts.map(async (draft): Promise<Finding[]> => {
      const { rule, key, ...rest } = draft;
      const evidence = await checkQuotes(draft.evidence, subject.readSource);
      const severity = configuredSeverity(draft, subject.policy.config) ?? draft.severity ?? rule.severity;
      if (severity === 'off' || evidence.length === 0) return [];
      const code = texts.get(draft.symbol ?? '') ?? '';
      const quotes = evidence.filter(({ source }) => source !== 'test').map(({ quote }) => quote);
      const [id, digest] = [shortId(rule.id, key), shortId(code, ...quotes)];
      return [
        {
          id,
          digest,
          check: rule.check,
          rule: rule.id,
          ...rest,
          severity,
          remedy: draft.remedy ?? rule.remedy,
          evidence,
        },
      ];
    }),
  );
  const byId = new Map<string, Finding>();
  for (const finding of finished.flat().sort((a, b) => rank(a) - rank(b))) {
    if (!byId.has(finding.id)) byId.set(finding.id, finding);
  }
  return joinJustifiedRemovals(foldEchoes([...byId.values()])).sort((a, b) => rank(a) - rank(b));
}

function configuredSeverity({ rule, evidence }: FindingDraft, { rules, overrides }: Config) {
  const file = evidence.find(({ source }) => source === 'code' || source === 'base')?.path;
  const override = overrides.findLast(
    ({ paths, rules }) => rule.id in rules && file && picomatch.isMatch(file, paths, { dot: true }),
  );
  return (override?.rules ?? rules)[rule.id];
}

/** The model's warning about a symbol says again what the finding of its removed guard says, so it becomes a note. */
function foldEchoes(findings: Finding[]): Finding[] {
  const unguarded = new Set(
    findings.filter((it) => it.check === 'guards' && it.severity !== 'note').map((it) => it.symbol),
  );
  const isEcho = ({ claim, said, severity, symbol }: Finding) =>
    claim && !said && severity === 'warning' && symbol && unguarded.has(symbol);
  return findings.map((finding) => (isEcho(finding) ? { ...finding, severity: 'note' } : finding));
}

/** A removed guard and the refuted words that justified its removal are one finding. */
function joinJustifiedRemovals(findings: Finding[]): Finding[] {
  const refutations = new Map(
    findings.filter(({ check, route }) => check === 'claims' && route).map((finding) => [finding.symbol, finding]),
  );
  return findings.filter((finding) => {
    const refutation = finding.check === 'guards' && finding.symbol ? refutations.get(finding.symbol) : undefined;
    if (!refutation || rank(refutation) > rank(finding)) return true;
    refutation.message += ` ${finding.message}`;
    refutation.evidence.push(...finding.evidence);
    return false;
  });
}
