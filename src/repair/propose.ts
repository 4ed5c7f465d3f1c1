import * as z from 'zod';
import prompt from '../../prompts/repair.md';
import { proposeInvariant } from '../checks/boundary/proposal.js';
import type { Repair } from '../report/schema.js';
import type { Reviewer } from '../reviewer/types.js';
import { shellQuote } from '../support/shell-quote.js';
import { contextFor, steady } from './context.js';
import { fallbacks } from './fallback.js';
import { passGate, type Job, type Passed } from './gate.js';
import { applyEdits } from './patch.js';
import { symbolIn } from './symbols.js';
import { Refused, type Reviewed } from './types.js';

const Draft = z.object({
  edits: z.array(z.object({ path: z.string(), find: z.string(), replace: z.string() })),
  summary: z.string(),
  invariant: z.string(),
  reason: z.string(),
});
type Draft = z.infer<typeof Draft>;

export interface Proposed extends Omit<Repair, 'finding'> {
  /** The code with the patch, if one passed. */
  after?: Reviewed;
}

const NOT_A_REPAIR = "This is not a repair: it is the base branch's version of the code, and undoes the change there.";

/** The model's patch, its one retry, and then the fallback: the first that passes the gate. */
export async function propose(job: Job, newReviewer?: () => Reviewer): Promise<Proposed> {
  const failures: string[] = [];
  if (!newReviewer) failures.push('No patch was written, since no model is set.');
  const passed = (newReviewer && (await byModel(job, newReviewer, failures))) ?? (await byFallback(job, failures));
  return passed ?? { outcome: 'none', detail: `Nothing is changed. ${failures.join(' ')}` };
}

async function byModel(job: Job, newReviewer: () => Reviewer, failures: string[]): Promise<Proposed | undefined> {
  const { range, progress } = job.before.subject;
  const data = await contextFor(job.targets, job.before);
  for (const attempt of ['first', 'second']) {
    const reviewer = newReviewer();
    progress(`Asking ${reviewer.model} for a ${attempt} patch`);
    const answer = await reviewer.ask({ prompt, data, answer: Draft });
    if (!answer.ok) return void failures.push(`${answer.failure.cause} ${answer.failure.remedy}`);
    const draft = answer.value;
    if (draft.edits.length === 0) return void failures.push(`The model gave no patch: ${draft.summary}`);
    const result = await orRefusal(async () => passGate(await applyEdits(draft.edits, range.head), job, 'model'));
    if (!(result instanceof Refused)) {
      return { ...offer(result, draft.summary), protect: await commandToProtect(draft, job, reviewer.model) };
    }
    failures.push(`The ${attempt} patch was refused. ${result.message}`);
    data.push(
      ['The refused patch', JSON.stringify(draft.edits, null, 1)],
      ['Why it was refused', steady(`${result.message}\n${result.output}`)],
    );
  }
  return undefined;
}

async function byFallback(job: Job, failures: string[]): Promise<Proposed | undefined> {
  const { subject } = job.before;
  const notes = job.targets.flatMap(({ note }) => note ?? []);
  if (notes.length === 0 || !subject.policy.config.repair.fallback) return undefined;
  let why = 'The change does not edit the protected code.';
  for (const contents of await fallbacks(notes, subject)) {
    subject.progress("Trying the base branch's version");
    const result = await orRefusal(() => passGate(contents, job, 'fallback'));
    if (!(result instanceof Refused)) return offer(result, ...failures);
    why = result.message;
  }
  return void failures.push(`There is no fallback. ${why}`);
}

const orRefusal = (attempt: () => Promise<Passed>) =>
  attempt().catch((error: unknown) => {
    if (error instanceof Refused) return error;
    throw error;
  });

function offer({ isFallback, checked, patch, after }: Passed, ...story: string[]): Proposed {
  const sentences = isFallback ? [NOT_A_REPAIR, checked, ...story] : [...story, checked];
  return { outcome: isFallback ? 'fallback' : 'repaired', detail: sentences.join(' '), patch, after };
}

/** A patch holds no test, so the command has one drafted, and proved against the code before the patch. */
async function commandToProtect(draft: Draft, { targets, before }: Job, model: string): Promise<string | undefined> {
  const { change, range } = before.subject;
  // What broke an invariant is protected by it already.
  if (targets.some(({ note }) => note)) return undefined;
  const symbol = await symbolIn(change.head, targets[0]!.finding.symbol);
  const { id, protects } = await proposeInvariant(change, symbol && [symbol]);
  return [
    `sayso protect ${shellQuote(id)}`,
    `--invariant ${shellQuote(draft.invariant)}`,
    `--reason ${shellQuote(draft.reason)}`,
    ...protects.map((entry) => `--protects ${shellQuote(entry)}`),
    `--base ${range.head.commit.slice(0, 12)} --model ${shellQuote(model)}`,
  ].join(' \\\n  ');
}
