import { InputError } from '../../errors.js';
import type { Note } from '../../policy/load.js';
import type { TestResults } from '../../report/schema.js';

/** This job's part of the tests: `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^\s*(\d{1,6})\s*\/\s*(\d{1,6})\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(
    `"${text}" is not a shard.`,
    'Write it as 2/4: this job, counted from 1, and the number of jobs.',
  );
}

/** Commands are dealt out in turn, so notes that share one stay together. */
export function notesOfShard(notes: Note[], { index, count }: Shard = { index: 1, count: 1 }): Note[] {
  const commands = [...new Set(notes.map(({ value }) => value.run))].sort();
  return notes.filter(({ value }) => commands.indexOf(value.run) % count === index - 1);
}

/** The last shard has the fewest commands, so it also takes new invariants and the project's `test` command. */
export const takesTheRest = (shard?: Shard): boolean => !shard || shard.index === shard.count;

/** Joins the shards' results. A missing shard needs no mark: the review finds its invariants without a result. */
export function mergeTestResults(shards: TestResults[]): TestResults {
  const isolations = new Set(shards.flatMap(({ isolation }) => isolation ?? []));
  return {
    boundary: shards.flatMap(({ boundary }) => boundary).sort((a, b) => a.id.localeCompare(b.id, 'en')),
    runs: shards.flatMap(({ runs }) => runs),
    isolation: [...isolations].join('; ') || undefined,
  };
}
