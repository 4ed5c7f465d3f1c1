import { InputError } from '../../errors.js';
import type { TestResults } from '../../report/schema.js';
import type { TestSubject } from './binding.js';
import { revisionsOf } from './revisions.js';
import { notesOfShard, takesTheRest, type Shard } from './shard.js';

export type { Shard };

/** Runs the pull request's code: the base branch's invariants, the head's new ones and the config's `test` command. */
export async function runTests(subject: TestSubject, shard?: Shard): Promise<TestResults> {
  return { ...(await runShard(subject, shard)), shard };
}

async function runShard(subject: TestSubject, shard?: Shard): Promise<TestResults> {
  const { range, change, policy } = subject;
  const notes = notesOfShard(policy.notes, shard);
  const revisions = (await revisionsOf(policy.notes, change, range.head)).filter(({ before }) =>
    before ? notes.includes(before) : takesTheRest(shard),
  );
  const suite = takesTheRest(shard) ? policy.config.test : undefined;
  if (notes.length === 0 && revisions.length === 0 && !suite) return { boundary: [], runs: [] };
  // Loaded on demand, so that a review with nothing to run does not pay for the sandbox.
  const { collectResults, notRun } = await import('./results.js');
  try {
    return await collectResults(subject, notes, revisions, suite);
  } catch (error) {
    if (error instanceof InputError) return notRun(notes, `${error.message} ${error.remedy}`);
    throw error;
  }
}
