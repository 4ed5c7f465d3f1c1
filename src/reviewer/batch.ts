import * as z from 'zod';
import { memoize } from '../support/memoize.js';
import { failure } from './failures.js';
import { bounded } from './shapes.js';
import { pack, tokensIn } from './tokens.js';
import type { Answer, Reviewer, Section } from './types.js';

/** Requests grow past this only when there would be more of them than can run side by side. */
const USUAL_TOKENS = 12_000;

/** One thing to ask about. */
export interface Task<Context> {
  text: string;
  context: Context[];
}

export interface Survey<T, Context> {
  prompt: string;
  tasks: Task<Context>[];
  /** Writes out the context of all tasks of a request, with what they have in common once. */
  show: (context: Context[]) => Section[];
  /** The answer to one task. */
  answer: z.ZodType<T> & z.ZodObject;
  /** About how many tokens that takes. */
  answerTokens: number;
  /** How many answers a task may need. Default: one. */
  answersEach?: number;
  /** Keeps these answers apart in the cache from others to the same tasks. */
  scope?: string;
}

/**
 * Asks about many tasks in few requests, the first tasks first, and gives each one's answers.
 * They are cached by task, so that a later run pays only for the tasks that changed.
 */
export async function askEach<T, C>(reviewer: Reviewer, survey: Survey<T, C>): Promise<Answer<T[]>[]> {
  const { prompt, tasks, show, answer, scope } = survey;
  const keyOf = ({ text, context }: Task<C>) => [prompt, scope, text, show(context)];
  const results = new Map<Task<C>, Answer<T[]>>();
  for (const task of tasks) {
    const value = await reviewer.memory.recall(keyOf(task), z.array(answer as z.ZodType<T>));
    if (value) results.set(task, { ok: true, value, calls: 0 });
  }

  async function askBatch(batch: Task<C>[], earlierCalls = 0): Promise<void> {
    const list = batch.map(({ text }, index) => `${index + 1}. ${text.replace(/\s+/g, ' ')}`).join('\n');
    const data: Section[] = [...show(batch.flatMap(({ context }) => context)), ['Tasks, by id', list]];
    const Answers = answersTo(batch.length, survey);
    const reply = await reviewer.ask({ prompt, data, answer: Answers, fresh: true, once: earlierCalls > 0 });
    const calls = earlierCalls + reply.calls;
    const skipped: Task<C>[] = [];
    for (const [index, task] of batch.entries()) {
      const value = reply.ok ? (reply.value.answers.filter(({ id }) => id === index + 1) as T[]) : [];
      if (value.length > 0) {
        results.set(task, { ok: true, value, calls });
        await reviewer.memory.remember(keyOf(task), value);
      } else {
        const why = reply.ok ? failure('skipped', `\`${reviewer.model}\` left questions unanswered.`) : reply.failure;
        results.set(task, { ok: false, failure: why, calls });
        if (reply.ok) skipped.push(task);
      }
    }
    // An answer with holes is an invalid one, and gets the same one retry, in requests that each ask less.
    const share = Math.ceil(skipped.length / reviewer.limits.concurrency);
    if (calls === 1) await Promise.all(pack(skipped, share, () => 1).map((some) => askBatch(some, calls)));
  }

  const open = tasks.filter((task) => !results.has(task));
  await Promise.all(batches({ ...survey, tasks: open }, reviewer).map((batch) => askBatch(batch)));
  return tasks.map((task) => results.get(task)!);
}

function answersTo<T, C>(count: number, { answer, answersEach = 1 }: Survey<T, C>) {
  const id = bounded(z.coerce.number(), { enum: Array.from({ length: count }, (_, at) => at + 1) });
  const each = z.object({ id, ...answer.shape });
  return z.object({ answers: bounded(z.array(each), { minItems: count, maxItems: answersEach * count }) });
}

function batches<T, C>({ tasks, show, answerTokens }: Survey<T, C>, { limits }: Reviewer): Task<C>[][] {
  const sectionsOf = memoize(({ context }: Task<C>) => show(context).map((section) => section.join('\n')));
  const sizeOf = (task: Task<C>, sent?: Set<string>) =>
    sectionsOf(task).reduce(
      (size, it) => size + (sent?.has(it) ? 0 : tokensIn(it)),
      tokensIn(task.text) + answerTokens,
    );

  const fill = (limit: number) => {
    const filled: Task<C>[][] = [];
    let [size, sent] = [Infinity, new Set<string>()];
    for (const task of tasks) {
      const [here, alone] = [sizeOf(task, sent), sizeOf(task)];
      // A task stays with most of its context for as long as it may, or that would be paid for twice.
      const fits = size + here <= (here < alone / 2 ? limits.requestTokens : limit);
      // Half of an answer's tokens are left for hidden reasoning.
      if (fits && filled.at(-1)!.length * answerTokens < limits.answerTokens / 2) {
        filled.at(-1)!.push(task);
        size += here;
      } else {
        filled.push([task]);
        [size, sent] = [alone, new Set()];
      }
      for (const section of sectionsOf(task)) sent.add(section);
    }
    return filled;
  };

  for (let limit = USUAL_TOKENS; ; limit *= 1.5) {
    const filled = fill(Math.min(limit, limits.requestTokens));
    if (filled.length <= limits.concurrency || limit >= limits.requestTokens) return filled;
  }
}
