import type { Change, ChangedSymbol, Use } from '../change/types.js';
import { shortId } from '../report/digest.js';
import { checkQuotes } from '../report/evidence.js';
import type { GapDraft } from '../report/rule.js';
import { CHECKS } from '../report/names.js';
import type { CheckName, Claim, Report, ReportedSymbol } from '../report/schema.js';
import { maskAll } from '../report/secrets.js';
import { settle } from '../report/verdict.js';
import { VERSION } from '../version.js';
import { finishFindings } from './findings.js';
import type { CheckResult, RunSubject, Subject } from './subject.js';
import { timeline } from './timeline.js';

type Results = Partial<Record<CheckName, CheckResult>>;

interface FromCaller {
  gaps?: (GapDraft & { check: CheckName })[];
  notices?: string[];
}

/** Makes the Report of the checks' results: quotes checked, severities configured, secrets masked. */
export async function conclude(
  subject: RunSubject | Subject,
  results: Results,
  caller: FromCaller = {},
): Promise<Report> {
  const { record, policy, reviewer, range, change } = subject;
  const all = Object.values(results);
  const gaps = [
    ...CHECKS.flatMap((check) => (results[check]?.gaps ?? []).map((gap) => ({ ...gap, check }))),
    ...(caller.gaps ?? []),
  ];
  const status = (name: CheckName) => {
    const reason = results[name] ? results[name].skipped : 'Not part of this run.';
    return [name, reason ? { status: 'skipped', reason } : { status: 'pass' }];
  };
  const report: Report = {
    version: 1,
    verdict: 'pass',
    enforced: policy.config.enforce,
    checks: Object.fromEntries(CHECKS.map(status)) as Report['checks'],
    agents: record.agents,
    symbols: change ? await reportedSymbols(change) : [],
    claims: await Promise.all(all.flatMap(({ claims = [] }) => claims).map((claim) => withProof(claim, subject))),
    findings: await finishFindings(
      all.flatMap(({ findings = [] }) => findings),
      subject,
    ),
    gaps: gaps.map(({ key, check, cause, remedy }) => ({ id: shortId(check, key), check, cause, remedy })),
    ...('tests' in subject ? subject.tests : { boundary: [], runs: [] }),
    notices: [
      ...(policy.setAside ?? []).map(
        (path) => `\`${path}\` cannot be read on the base branch. This change edits it, and was judged without it.`,
      ),
      ...record.notices,
      ...(change?.notices() ?? []),
      ...all.flatMap(({ notices = [] }) => notices),
      ...(caller.notices ?? []),
    ],
    timeline: timeline(subject),
    repairs: [],
    usage: reviewer?.usage ?? { calls: 0, inputTokens: 0, outputTokens: 0 },
    provenance: {
      sayso: VERSION,
      base: range?.base.commit,
      mergeBase: range?.mergeBase.commit,
      head: range?.head.commit,
      model: reviewer?.model,
      policy: policy.sha256,
      logs: record.logs.map(({ path, format, sha256 }) => ({ path, format, sha256 })),
    },
  };
  return settle(maskAll(report));
}

async function withProof(claim: Claim, { readSource }: RunSubject): Promise<Claim> {
  const evidence = await checkQuotes(claim.evidence, readSource);
  if (evidence.length > 0 || claim.verdict === 'unverified') return { ...claim, evidence };
  return { ...claim, evidence, verdict: 'unverified', reason: 'The evidence given is not in its source.' };
}

const reportedSymbols = (change: Change) =>
  Promise.all(change.symbols.map(async (symbol) => reportedSymbol(symbol, await change.callersOf(symbol))));

function reportedSymbol({ change, before, current }: ChangedSymbol, callers: Use[]): ReportedSymbol {
  const { file, name, kind, startLine, endLine } = current;
  const was = before && before.id !== current.id ? before.id : undefined;
  return {
    file,
    name,
    kind,
    change,
    was,
    startLine,
    endLine,
    callers: callers.map(({ file, line, name, certain }) => ({
      file,
      line,
      name,
      uncertain: certain ? undefined : true,
    })),
  };
}
