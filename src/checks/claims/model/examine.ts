import * as z from 'zod';
import prompt from '../../../../prompts/examine.md';
import { askEach, type Task } from '../../../reviewer/batch.js';
import type { Answer } from '../../../reviewer/types.js';
import type { Excerpts } from './excerpts.js';
import { toSection } from './listing.js';
import { Citations } from './quotes.js';
import type { Hypothesis, ModelSubject } from './types.js';

const ROUNDS = 3;
const NEEDS_A_ROUND = 4;

/** Keys are produced in this order, so the evidence comes before the verdict. */
const Opinion = z.object({
  assumption: z.string().default(''),
  plan: z.string().default(''),
  inputBoundary: z.string().default(''),
  suspectedFlaw: z.string().default(''),
  evidence: Citations.default([]),
  reason: z.string().default(''),
  verdict: z.enum(['holds', 'fails', 'unclear', 'none']),
  need: z.array(z.string()).default([]),
});
export type Opinion = z.infer<typeof Opinion>;

export interface Examined {
  /** With the excerpts that the model asked for. */
  hypothesis: Hypothesis;
  answer: Answer<Opinion>;
}

interface Options {
  scope: string;
  /** How many calls may be made one after another. */
  calls: number;
}

/** Asks the model about each hypothesis, and again with more code where it asks for some. */
export async function examine(
  hypotheses: Hypothesis[],
  excerpts: Excerpts,
  { reviewer }: ModelSubject,
  { scope, calls: allowed }: Options,
): Promise<{ examined: Examined[]; calls: number }> {
  const examined: Examined[] = [];
  let calls = 0;
  for (let round = 1, open = hypotheses; open.length > 0; round++) {
    const tasks = open.map(({ task, excerpts }): Task => {
      return { text: task, context: excerpts.filter(({ lines }) => lines.length > 0).map(toSection) };
    });
    const answers = await askEach(reviewer, { prompt, tasks, answer: Opinion, answerTokens: 120, scope });
    calls += answers.reduce((most, answer) => Math.max(most, answer.calls), 0);
    // A round takes two calls if its first answer is invalid.
    const mayGoOn = round < ROUNDS && calls + 2 <= allowed;
    const next: Promise<Hypothesis>[] = [];
    for (const [index, answer] of answers.entries()) {
      const hypothesis = open[index]!;
      if (!answer.ok) {
        examined.push({ hypothesis, answer });
        continue;
      }
      const value = answer.value.find(({ verdict }) => verdict === 'fails') ?? answer.value[0]!;
      const wantsMore = value.verdict === 'unclear' && value.need.length > 0;
      if (mayGoOn && wantsMore) next.push(supply(hypothesis, value.need, excerpts));
      else examined.push({ hypothesis, answer: { ...answer, value } });
    }
    open = await Promise.all(next);
  }
  return { examined, calls };
}

async function supply(hypothesis: Hypothesis, need: string[], excerpts: Excerpts): Promise<Hypothesis> {
  const names = need.slice(0, NEEDS_A_ROUND);
  const found = await Promise.all(names.map((name) => excerpts.lookUp(name)));
  const missing = names.filter((_, index) => !found[index]!.some(({ lines }) => lines.length > 0));
  return {
    ...hypothesis,
    task: missing.length > 0 ? `${hypothesis.task} Not found: ${JSON.stringify(missing)}.` : hypothesis.task,
    excerpts: [...hypothesis.excerpts, ...found.flat()],
  };
}
