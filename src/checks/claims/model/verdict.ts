import { unverified } from '../deciders/verdicts.js';
import type { Decision, Judged } from '../types.js';
import type { Examined, Opinion } from './examine.js';
import { strengthOf } from './proof.js';
import { locate } from './quotes.js';
import { describe } from './scanners.js';
import type { Assessment, Excerpt, Hypothesis, ModelSubject } from './types.js';

/** Turns the model's opinions into verdicts. A symbol in which it saw no assumption gets no entry. */
export function assess(examined: Examined[], subject: ModelSubject): Promise<Assessment[]> {
  const shown = examined.flatMap(({ hypothesis }) => hypothesis.excerpts);
  const assessments = examined
    .filter(({ hypothesis, opinion }) => hypothesis.statement || opinion.verdict !== 'none')
    .map(async ({ hypothesis, opinion }) => ({
      hypothesis,
      judged: entryFor(hypothesis, await weigh(hypothesis, opinion, shown, subject), opinion),
      suspected: opinion.verdict === 'unclear' && opinion.suspectedFlaw !== '',
    }));
  return Promise.all(assessments);
}

/** The hypothesis as an entry of the decision log. */
function entryFor(hypothesis: Hypothesis, decision: Decision, opinion: Opinion): Judged {
  const { statement, warning, symbols } = hypothesis;
  const open = hypothesis.open?.[0];
  const { id, name } = symbols[0]!.current;
  const unspoken = warning
    ? `This warning is a false alarm. ${describe(warning)}`
    : opinion.assumption || `The change to \`${name}\` is safe.`;
  return {
    statement: statement
      ? { ...statement, symbols: statement.symbols.length > 0 ? statement.symbols : [id] }
      : { text: unspoken, symbols: [id] },
    // The model may word an assumption differently on each push, and a finding's id must not follow it.
    key: statement ? undefined : [id, warning?.rule, warning?.evidence[0]?.quote].join('\n'),
    proposition: open?.proposition,
    kind: open?.kind ?? (statement ? 'behaviour' : 'assumption'),
    by: 'model',
    plan: opinion.plan,
    inputBoundary: opinion.inputBoundary,
    suspectedFlaw: opinion.suspectedFlaw,
    decision: { ...decision, symbol: id },
  };
}

/** The model proposes a verdict, and these rules decide whether it counts. `shown` is all that it has read. */
async function weigh(
  hypothesis: Hypothesis,
  opinion: Opinion,
  shown: Excerpt[],
  { change }: ModelSubject,
): Promise<Decision> {
  const reason = opinion.reason || opinion.suspectedFlaw || 'The model gave no reason.';
  const evidence = locate(opinion.evidence, [...hypothesis.excerpts, ...shown]);
  if (opinion.verdict === 'unclear' || opinion.verdict === 'none') return unverified(reason, evidence);
  if (!evidence) return unverified("The model's verdict was discarded: it quoted code that is not in its source.");

  const current = evidence.filter(({ source }) => source === 'code');
  const strengths = await Promise.all(current.map((piece) => strengthOf(piece, change.head)));
  if (strengths.every((strength) => strength === 'prose')) {
    return unverified("The model's verdict was discarded: it quoted no line of the code as it is now.", evidence);
  }
  const ordered = [...current, ...evidence.filter(({ source }) => source !== 'code')];
  if (opinion.verdict === 'fails') return { verdict: 'refuted', reason, evidence: ordered, rule: hypothesis.rule };
  if (hypothesis.safety && !strengths.includes('guard')) {
    return unverified(`The model found no flaw, and quoted no guard. ${reason}`, ordered);
  }
  return { verdict: 'confirmed', reason, evidence: ordered };
}
