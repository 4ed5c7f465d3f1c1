import type { CheckResult, Subject } from '../subject.js';
import { judgeByRules } from './judge.js';
import { deepen } from './model/deepen.js';
import { mayAssert } from './reader/mood.js';
import { toReport } from './report.js';
import { gatherStatements } from './statements.js';

/** Holds what the agent said against the code, its log and the independent runs. */
export async function checkClaims(subject: Subject): Promise<CheckResult> {
  const { said, gaps, notices } = await gatherStatements(subject);
  const judged = await judgeByRules(said, subject);
  const asserted = subject.reviewer ? said.filter(({ sentence }) => mayAssert(sentence)) : [];
  const deeper = await deepen({ statements: asserted.map(({ statement }) => statement), judged }, subject);
  const { claims, findings } = toReport(deeper.judged);
  return {
    claims,
    findings: [...findings, ...(deeper.findings ?? [])],
    gaps: [...gaps, ...(deeper.gaps ?? [])],
    notices: [...notices, ...(deeper.notices ?? [])],
  };
}
