import * as z from 'zod';
import prompt from '../../../../prompts/examine.md';
import { few, phrase } from '../../../reviewer/shapes.js';
import { DEPTHS, type Excerpts } from './excerpts.js';
import { showsInstruction } from './instructions.js';
import { toSections } from './listing.js';
import { Citations } from './quotes.js';
import { mayAskAgain, survey } from './survey.js';
import type { Hypothesis, Inquiry } from './types.js';

const ROUNDS = 3;
const NEEDS_A_ROUND = 4;

/** Keys are produced in this order, so the evidence comes before the verdict. */
const Opinion = z.object({
  assumption: phrase().default(''),
  plan: phrase().default(''),
  inputBoundary: phrase().default(''),
  suspectedFlaw: phrase().default(''),
  evidence: Citations.default([]),
  reason: phrase().default(''),
  verdict: z.enum(['holds', 'fails', 'unclear', 'none']),
  need: few(phrase(), NEEDS_A_ROUND).default([]),
});
export type Opinion = z.infer<typeof Opinion>;

export interface Examined {
  /** With the excerpts that the model asked for. */
  hypothesis: Hypothesis;
  opinion: Opinion;
}

/** Asks the model about each hypothesis, and again with more code where it asks for some. */
export async function examine(hypotheses: Hypothesis[], inquiry: Inquiry): Promise<Examined[]> {
  const examined: Examined[] = [];
  for (let round = 1, open = hypotheses; open.length > 0; round++) {
    inquiry.subject.progress(`Asking ${inquiry.subject.reviewer.model} about the changed code, round ${round}`);
    inquiry.steered ||= open.some(showsInstruction);
    const tasks = open.map(({ task, excerpts }) => ({ text: task, context: excerpts }));
    const labels = open.map(({ label }) => label);
    const questions = { prompt, tasks, show: toSections, answer: Opinion, answerTokens: 120 };
    const answers = await survey(inquiry, questions, labels);
    const next: Promise<Hypothesis>[] = [];
    for (const [index, hypothesis] of open.entries()) {
      const opinion = answers[index]?.find(({ verdict }) => verdict === 'fails') ?? answers[index]?.[0];
      const wantsMore = opinion?.verdict === 'unclear' && opinion.need.length > 0;
      if (wantsMore && round < ROUNDS && mayAskAgain(inquiry))
        next.push(supply(hypothesis, opinion.need, inquiry.excerpts));
      else if (opinion) examined.push({ hypothesis, opinion });
    }
    open = await Promise.all(next);
  }
  return examined;
}

async function supply(hypothesis: Hypothesis, need: string[], excerpts: Excerpts): Promise<Hypothesis> {
  const names = need.slice(0, NEEDS_A_ROUND);
  const lookUp = async (name: string) => {
    // The model has the symbol's own code, so to name it is to ask who calls it.
    const own = hypothesis.symbols.find(({ current }) => name.split(/\W+/).includes(current.shortName));
    const callers = own ? (await excerpts.callers(own, DEPTHS.claim)).shown : [];
    return [...(await excerpts.lookUp(name)), ...callers];
  };
  const found = await Promise.all(names.map(lookUp));
  const missing = names.filter((_, index) => !found[index]!.some(({ lines }) => lines.length > 0));
  return {
    ...hypothesis,
    task: missing.length > 0 ? `${hypothesis.task} Not found: ${JSON.stringify(missing)}.` : hypothesis.task,
    excerpts: [...hypothesis.excerpts, ...found.flat()],
  };
}
