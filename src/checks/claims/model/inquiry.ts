import type { GapDraft } from '../../../report/rule.js';
import { gapsFor } from '../../../reviewer/failures.js';
import { unverified } from '../deciders/verdicts.js';
import type { Judged } from '../types.js';
import type { Read } from './deepen.js';
import { defend } from './defend.js';
import { examine } from './examine.js';
import { Excerpts } from './excerpts.js';
import { hypothesise } from './hypotheses.js';
import { instructsReviewer } from './instructions.js';
import { placeOf } from './listing.js';
import { probeSuspicions } from './probe.js';
import { readStatements, type Readings } from './read.js';
import { ignoredFiles, reviewedSymbols } from './scope.js';
import { labelOf } from './statements.js';
import type { Assessment, Inquiry, ModelSubject, Warning } from './types.js';
import { assess } from './verdict.js';

/** Calls one after another, retries included. Two more are kept for the defence. */
const CALLS_BEFORE_DEFENCE = 5;
const STEERED = 'The pull request holds text that tells the reviewer what to conclude, so the model confirms nothing.';

interface Outcome {
  judged: Judged[];
  upheld: Warning[];
  gaps: GapDraft[];
  notices: string[];
}

/** The model's part of the claims check: read, examine, probe, defend. It adds to the rules' work and undoes none. */
export async function inquire(read: Read, warnings: Warning[], subject: ModelSubject): Promise<Outcome> {
  const inquiry: Inquiry = {
    subject,
    statements: read.statements,
    excerpts: new Excerpts(subject),
    steered: [subject.record.body, ...read.statements.map(({ text }) => text)].some(instructsReviewer),
    callsLeft: CALLS_BEFORE_DEFENCE,
    missed: [],
    notices: ignoredFiles(subject),
  };
  const readings = await readStatements(read.judged, inquiry);

  // The later questions depend on the reading, so an endpoint that failed at it is asked no more.
  const outage = inquiry.missed.find(({ failure }) => failure.outage)?.failure;
  if (outage) {
    const claims = readings.claims.map(({ statement }) => labelOf(statement));
    const symbols = reviewedSymbols(subject).map(({ current }) => `\`${current.name}\``);
    for (const what of [...claims, ...symbols]) inquiry.missed.push({ failure: outage, what });
  }
  const hypotheses = outage ? [] : await hypothesise({ ...readings, warnings }, inquiry);
  const examined = await examine(hypotheses, inquiry);
  const probed = await probeSuspicions(await assess(examined, subject), inquiry);
  const assessments = withoutEchoes(probed, [...read.judged, ...readings.decided]);

  const replaced = new Set(assessments.flatMap(({ hypothesis }) => hypothesis.open ?? []));
  const asked = new Set(hypotheses.flatMap(({ open = [] }) => open));
  const idle = new Set(readings.read.filter((it) => !asked.has(it)));
  const kept = read.judged
    .filter((it) => !replaced.has(it))
    .flatMap((it) => (idle.has(it) ? afterReading(it, readings) : it));
  const [decided, assessed] = await Promise.all([
    Promise.all(readings.decided.filter((it) => !replaced.has(it)).map((judged) => settle({ judged }, kept, inquiry))),
    Promise.all(assessments.map((assessment) => settle(assessment, kept, inquiry))),
  ]);
  return {
    judged: [...kept, ...decided, ...assessed],
    upheld: assessments.flatMap(({ hypothesis }, at) => (assessed[at]!.decision.rule && hypothesis.warning) || []),
    gaps: gapsFor(inquiry.missed),
    notices: inquiry.steered ? [...inquiry.notices, STEERED] : inquiry.notices,
  };
}

/** An entry whose words the model read, and that left it nothing to examine. */
function afterReading(open: Judged, { decided }: Readings): Judged[] {
  if (decided.some(({ statement }) => statement.text.includes(open.statement.text))) return [];
  return [{ ...open, decision: unverified('The model found nothing in this to hold against the changed code.') }];
}

/** A refutation must survive the defence. A confirmation must neither be asked for nor cover what a rule doubts. */
async function settle(
  { judged, hypothesis }: Partial<Assessment> & { judged: Judged },
  byRules: Judged[],
  inquiry: Inquiry,
): Promise<Judged> {
  const { verdict, evidence } = judged.decision;
  if (verdict === 'refuted') return defend(judged, hypothesis, inquiry);
  const doubted = byRules.find(
    ({ proposition, statement, decision }) =>
      proposition && decision.verdict !== 'confirmed' && judged.statement.text.includes(statement.text),
  );
  const objection = inquiry.steered ? STEERED : doubted?.decision.reason;
  return verdict === 'confirmed' && objection ? { ...judged, decision: unverified(objection, evidence) } : judged;
}

/** A silent assumption that fails on the very line that refutes a claim or upholds a warning is the same flaw. */
function withoutEchoes(assessments: Assessment[], byRules: Judged[]): Assessment[] {
  const isSilent = ({ hypothesis }: Assessment) => !hypothesis.statement && !hypothesis.warning;
  const places = ({ decision: { verdict, evidence } }: Judged) => (verdict === 'refuted' ? evidence.map(placeOf) : []);
  const spoken = assessments.filter((it) => !isSilent(it)).map(({ judged }) => judged);
  const reported = new Set([...byRules, ...spoken].flatMap(places));
  return assessments.filter((it) => !isSilent(it) || !places(it.judged).some((place) => reported.has(place)));
}
