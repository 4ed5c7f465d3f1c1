import * as z from 'zod';
import { uniqueBy } from '../support/unique-by.js';
import { failure } from './failures.js';
import { tokensIn } from './tokens.js';
import type { Answer, Reviewer, Section } from './types.js';

/** Requests grow past this only when there would be more of them than can run side by side. */
const USUAL_TOKENS = 8000;

/** One thing to ask about. Context that several tasks of a request have in common is sent once. */
export interface Task {
  text: string;
  context: Section[];
}

export interface Survey<T> {
  prompt: string;
  tasks: Task[];
  /** The answer to one task. */
  answer: z.ZodType<T> & z.ZodObject;
  /** About how many tokens that takes. */
  answerTokens: number;
  /** Keeps these answers apart in the cache from others to the same tasks. */
  scope?: string;
}

/**
 * Asks about many tasks in few requests, the first tasks first, and gives each one's answers.
 * They are cached by task, so that a later run pays only for the tasks that changed.
 */
export async function askEach<T>(reviewer: Reviewer, survey: Survey<T>): Promise<Answer<T[]>[]> {
  const { prompt, tasks, answer, scope } = survey;
  const keyOf = (task: Task) => [prompt, scope, task];
  const results = new Map<Task, Answer<T[]>>();
  for (const task of tasks) {
    const value = await reviewer.memory.recall(keyOf(task), z.array(answer as z.ZodType<T>));
    if (value) results.set(task, { ok: true, value, calls: 0 });
  }

  const Answers = z.object({ answers: z.array(z.object({ id: z.coerce.number(), ...answer.shape })) });
  async function askBatch(batch: Task[], earlierCalls = 0): Promise<void> {
    const list = batch.map(({ text }, index) => `${index + 1}. ${text.replace(/\s+/g, ' ')}`).join('\n');
    const data: Section[] = [...distinct(batch.flatMap(({ context }) => context)), ['Tasks, by id', list]];
    const reply = await reviewer.ask({ prompt, data, answer: Answers, fresh: true, once: earlierCalls > 0 });
    const calls = earlierCalls + reply.calls;
    const skipped: Task[] = [];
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
    // An answer with holes is an invalid one, and gets the same one retry.
    if (skipped.length > 0 && calls === 1) await askBatch(skipped, calls);
  }

  const open = tasks.filter((task) => !results.has(task));
  await Promise.all(batches(open, survey.answerTokens, reviewer).map((batch) => askBatch(batch)));
  return tasks.map((task) => results.get(task)!);
}

const distinct = (sections: Section[]) => uniqueBy(sections, (it) => it.join('\n'));

function batches(tasks: Task[], answerTokens: number, { limits }: Reviewer): Task[][] {
  const sizeOf = ({ text, context }: Task, sent: Set<string>) =>
    context
      .map((section) => section.join('\n'))
      .filter((section) => !sent.has(section) && sent.add(section))
      .reduce((size, section) => size + tokensIn(section), tokensIn(text) + answerTokens);

  const fill = (limit: number) => {
    const filled: Task[][] = [];
    let [room, sent] = [-1, new Set<string>()];
    for (const task of tasks) {
      room -= sizeOf(task, sent);
      // Half of an answer's tokens are left for hidden reasoning.
      if (room < 0 || filled.at(-1)!.length * answerTokens >= limits.answerTokens / 2) {
        filled.push([]);
        room = limit - sizeOf(task, (sent = new Set()));
      }
      filled.at(-1)!.push(task);
    }
    return filled;
  };

  for (let limit = USUAL_TOKENS; ; limit *= 1.5) {
    const filled = fill(Math.min(limit, limits.requestTokens));
    if (filled.length <= limits.concurrency || limit >= limits.requestTokens) return filled;
  }
}
