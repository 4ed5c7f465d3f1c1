import type { TestResults } from '../../report/schema.js';
import type { Subject } from '../subject.js';

/** This job's part of the tests: `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export async function runTests(
  subject: Pick<Subject, 'range' | 'change' | 'policy' | 'progress'>,
  shard?: Shard,
): Promise<TestResults> {
  return { boundary: [], runs: [] };
}
