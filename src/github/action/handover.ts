import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../errors.js';
import { TestResults } from '../../report/schema.js';
import { artifactsOfRun, filesIn } from '../artifacts.js';
import type { Ends } from '../history.js';
import { pack, unpack } from '../packing.js';
import type { Job } from './job.js';
import { attempt } from './log.js';
import { settledRunsOf, type Run } from './runs.js';

/** A variable of 128 kB would keep the review step from starting. */
const MAX_OUTPUT = 100_000;
/** How far back to look past the runs of other pull requests with the same head. */
const MAX_RUNS = 5;

/** What one test job says of its run. The pull request's code could have written it. */
export const Handover = TestResults.extend({
  head: z.string(),
  /** The base branch whose invariants were run. A merge queue's commit has one base, and names none. */
  into: z.string().optional(),
  // A matrix has at most 256 jobs.
  shard: z.object({ index: z.int().min(1), count: z.int().min(1).max(256) }).default({ index: 1, count: 1 }),
});
export type Handover = z.infer<typeof Handover>;

const TestJob = z.object({
  /** How the job ended, by GitHub's word. Absent if there was no job. */
  result: z.string().optional(),
  handovers: z.array(Handover),
  /** The path of the workflow that it ran in, where that is not the review's own. */
  workflow: z.string().optional(),
  /** The base branch that it ran against, where that is not the pull request's. */
  ranAgainst: z.string().optional(),
});
export type TestJob = z.infer<typeof TestJob>;

export const NO_TEST_JOB: TestJob = { handovers: [] };

const Needs = z.object({ result: z.string(), outputs: z.object({ results: z.string().optional() }).optional() });

/** Leaves the handover in the job's folder, and gives it in the form of a job's output. */
export function handOver({ folder }: Job, handover: Handover): string {
  writeFileSync(join(folder, `tests-${handover.shard.index}.txt`), pack(handover));
  const { boundary, runs } = handover;
  for (const kept of [Infinity, 2000, 200]) {
    const trim = <T extends { output: string }>(run: T) => ({ ...run, output: run.output.slice(-kept) });
    const packed = pack({ ...handover, boundary: boundary.map(trim), runs: runs.map(trim) });
    if (packed.length <= MAX_OUTPUT) return packed;
  }
  return '';
}

/** Lets a later `/sayso accept` do without the tests. */
export const keepTestJob = ({ folder }: Job, testJob: TestJob): void =>
  writeFileSync(join(folder, 'test-job.txt'), pack(testJob));

/** The test job of this run, from the `tests` input. The jobs of a matrix share one output, so theirs come as artifacts. */
export async function testJobOfThisRun(job: Job): Promise<TestJob> {
  if (!job.inputs.tests) return NO_TEST_JOB;
  const { result, outputs } = parseNeeds(job.inputs.tests);
  const handover = unpack(Handover, outputs?.results);
  return { result, handovers: handover?.shard.count === 1 ? [handover] : await handoversOf(job, job.runId) };
}

function parseNeeds(input: string): z.infer<typeof Needs> {
  try {
    return Needs.parse(JSON.parse(input));
  } catch {
    throw new InputError('The `tests` input does not describe a job.', 'Write `tests: ${{ toJSON(needs.test) }}`.');
  }
}

/** The test job of the newest run for this commit and base branch, for an event that runs none. */
export async function testJobOfEarlierRun(job: Job, { head, baseBranch }: Ends): Promise<TestJob | 'running'> {
  const runs = await attempt("find the tests' runs", 'actions: read', () => settledRunsOf(job, head));
  if (runs === 'running') return runs;
  let newest: TestJob | undefined;
  for (const run of runs?.slice(0, MAX_RUNS) ?? []) {
    const testJob = await testJobOf(job, run);
    if (!otherBase(testJob, baseBranch)) return testJob;
    newest ??= testJob;
  }
  return newest ?? NO_TEST_JOB;
}

async function testJobOf(job: Job, { id, conclusion }: Run): Promise<TestJob> {
  const { testWorkflow } = job.inputs;
  if (!testWorkflow) return (await packedIn(job, id, 'report', /^test-job\.txt$/, TestJob))[0] ?? NO_TEST_JOB;
  const workflow = `.github/workflows/${testWorkflow}`;
  return { result: conclusion ?? undefined, handovers: await handoversOf(job, id), workflow };
}

const otherBase = ({ handovers }: TestJob, baseBranch?: string) =>
  handovers.find(({ into }) => into && baseBranch && into !== baseBranch)?.into;

/** Another branch's invariants may have the same ids and weaker tests, so a job that ran those says nothing here. */
export function forBase(testJob: TestJob, baseBranch?: string): TestJob {
  const ranAgainst = otherBase(testJob, baseBranch);
  return ranAgainst ? { ...NO_TEST_JOB, ranAgainst } : testJob;
}

const handoversOf = (job: Job, run: number) => packedIn(job, run, 'tests', /^tests-\d+\.txt$/, Handover);

async function packedIn<T>({ github, inputs }: Job, run: number, kind: string, file: RegExp, schema: z.ZodType<T>) {
  const read = async () => {
    const artifacts = (await artifactsOfRun(github, run)).filter(({ name }) =>
      name.startsWith(`${inputs.name}-${kind}`),
    );
    const values: (T | undefined)[] = [];
    for (const artifact of artifacts) {
      for (const [, bytes] of await filesIn(github, artifact, file))
        values.push(unpack(schema, Buffer.from(bytes).toString()));
    }
    return values.filter((value) => value !== undefined);
  };
  return (await attempt("read the test job's results", 'actions: read', read)) ?? [];
}
