import { gapsFor } from '../../../reviewer/failures.js';
import type { GapDraft } from '../../../report/rule.js';
import type { Judged } from '../types.js';
import type { Read } from './deepen.js';
import { defend } from './defend.js';
import { examine } from './examine.js';
import { Excerpts } from './excerpts.js';
import { hypothesise } from './hypotheses.js';
import { instructsReviewer } from './instructions.js';
import { probe, probesRefused } from './probe.js';
import { readStatements, type OpenClaim } from './read.js';
import { isIgnored, productionSymbols, reviewedSymbols } from './scope.js';
import { isStatement, labelOf } from './statements.js';
import type { Assessment, Hypothesis, Missed, ModelSubject, Warning } from './types.js';
import { entryFor, unverified, weigh } from './verdict.js';

/** Calls one after another, retries included. A question takes at most two, and two are kept for the defence. */
const CALLS_BEFORE_DEFENCE = 5;
const MAX_PROBES = 4;
const STEERED = 'The pull request holds text that tells the reviewer what to conclude, so the model confirms nothing.';

interface Outcome {
  judged: Judged[];
  upheld: Warning[];
  gaps: GapDraft[];
  notices: string[];
}

/** The model's part of the claims check: read, examine, probe, defend. It adds to the rules' work and undoes none. */
export async function inquire(read: Read, warnings: Warning[], subject: ModelSubject): Promise<Outcome> {
  const { progress, reviewer, record } = subject;
  const excerpts = new Excerpts(subject);
  const notices = ignoredFiles(subject);

  progress(`Asking ${reviewer.model} to read what the agent said`);
  let steered = [record.body, ...read.statements.map(({ text }) => text)].some(instructsReviewer);
  // Answers given beside such text are cached apart, so that they do not outlive it.
  const scope = () => (steered ? 'steered' : '');
  const readings = await readStatements(read, subject, scope());
  const missed = [...readings.missed];
  const claims = [...readings.claims, ...undecided([...read.judged, ...readings.decided])];

  // Every later question depends on the reading, so an endpoint that gave none is asked no more.
  const outage = missed.find(({ failure }) => !/unreadable|skipped|cut-off|refused/.test(failure.key))?.failure;
  const hypotheses = outage ? [] : await hypothesise({ ...readings, claims, warnings }, excerpts, subject);
  if (outage) {
    const unasked = reviewedSymbols(subject).map(({ current }) => `\`${current.name}\``);
    missed.push(
      ...[...claims.map(({ statement }) => labelOf(statement)), ...unasked].map((what) => ({ failure: outage, what })),
    );
  }
  steered ||= readings.instructed || hypotheses.some(showsInstruction);

  if (hypotheses.length > 0) progress(`Asking ${reviewer.model} about ${hypotheses.length} claims and changed symbols`);
  const allowed = CALLS_BEFORE_DEFENCE - readings.calls;
  const { examined, calls } = await examine(hypotheses, excerpts, subject, { scope: scope(), calls: allowed });
  const shown = examined.flatMap(({ hypothesis }) => hypothesis.excerpts);
  steered ||= examined.some(({ hypothesis }) => showsInstruction(hypothesis));
  let assessments: Assessment[] = [];
  const suspicions = new Set<Hypothesis>();
  for (const { hypothesis, answer } of examined) {
    if (!answer.ok) {
      missed.push({ failure: answer.failure, what: hypothesis.label });
    } else if (answer.value.verdict !== 'none' || hypothesis.statement) {
      const decision = await weigh(hypothesis, answer.value, shown, subject);
      assessments.push({ hypothesis, judged: entryFor(hypothesis, decision, answer.value) });
      if (answer.value.verdict === 'unclear' && answer.value.suspectedFlaw) suspicions.add(hypothesis);
    }
  }

  const noting = <T>([value, miss]: [T, Missed?]) => (miss && missed.push(miss), value);
  if (subject.policy.config.model.probes && suspicions.size > 0 && calls + 2 <= allowed) {
    const refusal = probesRefused(subject);
    if (refusal) notices.push(refusal);
    const chosen = refusal ? [] : [...suspicions].slice(0, MAX_PROBES);
    assessments = await Promise.all(
      assessments.map(async (it) => (chosen.includes(it.hypothesis) ? noting(await probe(it, subject)) : it)),
    );
  }

  const replaced = new Set(assessments.map(({ hypothesis }) => hypothesis.open));
  const bench = { subject, excerpts, statements: read.statements };
  const settle = async (judged: Judged, hypothesis?: Hypothesis): Promise<Judged> => {
    const { verdict, evidence } = judged.decision;
    if (verdict === 'confirmed' && steered) return { ...judged, decision: unverified(STEERED, evidence) };
    return verdict === 'refuted' ? noting(await defend(judged, hypothesis?.excerpts ?? [], bench)) : judged;
  };
  const distinct = withoutEchoes(assessments, [...read.judged, ...readings.decided]);
  const [decided, assessed] = await Promise.all([
    Promise.all(readings.decided.filter((it) => !replaced.has(it)).map((it) => settle(it))),
    Promise.all(distinct.map(({ judged, hypothesis }) => settle(judged, hypothesis))),
  ]);

  const nowRead = new Set(readings.decided.map(({ statement }) => statement.text));
  const kept = read.judged.filter((it) => !replaced.has(it) && (it.proposition || !nowRead.has(it.statement.text)));
  return {
    judged: [...kept, ...decided, ...assessed],
    upheld: distinct.flatMap(({ hypothesis }, at) => (assessed[at]!.decision.rule && hypothesis.warning) || []),
    gaps: gapsFor(missed),
    notices: steered ? [...notices, STEERED] : notices,
  };
}

/** Assumptions that the rules read and could not decide, as with dynamic dispatch. */
function undecided(judged: Judged[]): OpenClaim[] {
  return judged.flatMap((open) => {
    const { statement, proposition, kind, decision } = open;
    if (!proposition || kind !== 'assumption' || decision.verdict !== 'unverified' || decision.rule) return [];
    return isStatement(statement) ? { statement, safety: true, symbols: statement.symbols, open } : [];
  });
}

const showsInstruction = ({ excerpts }: Hypothesis) =>
  excerpts.some(({ lines }) => instructsReviewer(lines.map(({ text }) => text.trim()).join(' ')));

/** A silent assumption that fails on the very line that refutes a claim or upholds a warning is the same flaw. */
function withoutEchoes(assessments: Assessment[], byRules: Judged[]): Assessment[] {
  const isSilent = ({ hypothesis }: Assessment) => !hypothesis.statement && !hypothesis.warning;
  const places = ({ decision }: Judged) =>
    decision.verdict === 'refuted'
      ? decision.evidence.map(({ source, path, line }) => `${source}:${path}:${line}`)
      : [];
  const spoken = assessments.filter((it) => !isSilent(it)).map(({ judged }) => judged);
  const reported = new Set([...byRules, ...spoken].flatMap(places));
  return assessments.filter((it) => !isSilent(it) || !places(it.judged).some((place) => reported.has(place)));
}

function ignoredFiles(subject: ModelSubject): string[] {
  const files = new Set(productionSymbols(subject).map(({ current }) => current.file));
  const [first, ...others] = [...files].filter((file) => isIgnored(subject, file));
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return first ? [`The model did not read \`${first}\`${more}, as \`model.ignore\` says.`] : [];
}
