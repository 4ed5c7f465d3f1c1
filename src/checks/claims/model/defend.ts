import * as z from 'zod';
import prompt from '../../../../prompts/defend.md';
import { phrase } from '../../../reviewer/shapes.js';
import type { Section } from '../../../reviewer/types.js';
import { mask } from '../../../report/secrets.js';
import { unverified } from '../deciders/verdicts.js';
import type { Judged, Statement } from '../types.js';
import { DEPTHS } from './excerpts.js';
import { contextOf } from './hypotheses.js';
import { placeOf, toSections } from './listing.js';
import { strengthOf } from './proof.js';
import { Citations, locate } from './quotes.js';
import { rules } from './rules.js';
import { isStatement, labelOf } from './statements.js';
import type { Excerpt, Hypothesis, Inquiry } from './types.js';

const SURROUNDING_CHARACTERS = 400;
const LATER_STATEMENTS = 8;

const Defence = z.object({
  evidence: Citations.default([]),
  reason: phrase(),
  outcome: z.enum(['defended', 'misread', 'doubtful', 'conceded']),
});

/**
 * Has a second call defend a claim that the model refuted. The refutation keeps its rule only if that call fails to.
 * Without a hypothesis the model only read the sentence and a decider found the facts, so those are not in doubt.
 */
export async function defend(judged: Judged, hypothesis: Hypothesis | undefined, inquiry: Inquiry): Promise<Judged> {
  const { subject, excerpts } = inquiry;
  const { statement, decision, suspectedFlaw, probe } = judged;
  const symbol = hypothesis?.symbols[0];
  const context = symbol && (await contextOf(symbol, DEPTHS.defence, inquiry));
  const wider = context ? [context.own, ...context.related] : [];
  const quoted = await excerpts.places(decision.evidence, DEPTHS.claim.context);
  const inWider = new Set(wider.flatMap(({ lines }) => lines.map(placeOf)));
  const addsLines = ({ lines }: Excerpt) => lines.some((line) => !inWider.has(placeOf(line)));
  const shown = [...wider, ...[...(hypothesis?.excerpts ?? []), ...quoted].filter(addsLines)];
  const quotes = decision.evidence.map(({ source, path = source, quote }) => `${path}: ${quote}`);
  const data: Section[] = [
    ...toSections(shown),
    ...(isStatement(statement) ? await wordsAround(statement, inquiry) : []),
    ...(probe ? [[`Probe ${probe.path}`, probe.source] satisfies Section] : []),
    [
      isStatement(statement) ? 'Claim' : 'Claim (what the code assumes in silence)',
      [statement.text, ...(context?.notes ?? [])].join('\n'),
    ],
    ['Refutation', [suspectedFlaw, decision.reason, ...quotes].filter(Boolean).join('\n')],
  ];
  const answer = await subject.reviewer.ask({ prompt, data, answer: Defence });

  const unsettled = (why: string): Judged => ({
    ...judged,
    decision: { ...decision, reason: `${decision.reason} ${why}`, rule: rules['refutation-unsettled'] },
  });
  if (!answer.ok) {
    inquiry.missed.push({ failure: answer.failure, what: `the defence of ${labelOf(statement)}` });
    return unsettled('No second call could check this.');
  }
  const { outcome, reason, evidence: citations } = answer.value;
  const evidence = (locate(citations, shown) ?? []).filter(({ source }) => source === 'code');
  const strengths = await Promise.all(evidence.map((piece) => strengthOf(piece, subject.change.head)));
  const proved = outcome === 'defended' && strengths.some((strength) => strength !== 'prose');
  if (proved || (outcome === 'misread' && isStatement(statement))) {
    return { ...judged, decision: unverified(`A refutation did not survive a second call. ${reason}`, evidence) };
  }
  if (!symbol || !context) return judged;
  if (outcome !== 'conceded') return unsettled(`A second call was not convinced: ${reason}`);
  const cut = /function|method/.test(symbol.current.kind) && context.own.lines.slice(1).some(({ gap }) => gap);
  return cut ? unsettled('The function is too long for the model to have read all of it.') : judged;
}

/** The passage that the sentence stands in, and what the agent said of the same code afterwards. */
async function wordsAround(statement: Statement, { subject, statements }: Inquiry): Promise<Section[]> {
  const source = mask((await subject.readSource({ ...statement.origin, quote: '' })) ?? '');
  const text = mask(statement.text);
  const at = Math.max(0, source.indexOf(text));
  const passage = source.slice(Math.max(0, at - SURROUNDING_CHARACTERS), at + text.length + SURROUNDING_CHARACTERS);
  const { source: kind, path, step = 0 } = statement.origin;
  const position = statements.findIndex((it) => it.text === statement.text);
  const later = statements
    .filter(({ origin, symbols }, index) => {
      const after = kind === 'log' ? origin.path === path && (origin.step ?? 0) > step : index > position;
      return after && origin.source === kind && symbols.some((id) => statement.symbols.includes(id));
    })
    .map(({ text }) => text)
    .filter((text) => !passage.includes(text))
    .slice(-LATER_STATEMENTS);
  const sections: Section[] = [
    [`Passage (${statement.voice})`, passage.trim() === text ? '' : passage.trim()],
    ["The author's later words", later.join('\n')],
  ];
  return sections.filter(([, words]) => words);
}
