import { mergeTestResults } from '../../checks/boundary/shard.js';
import type { Tree } from '../../git/tree.js';
import type { Range } from '../../git/range.js';
import { count } from '../../render/headline.js';
import type { GapDraft } from '../../report/rule.js';
import type { Report, TestResults } from '../../report/schema.js';
import { withGaps } from './gaps.js';
import type { TestJob } from './handover.js';

const RERUN = "Read the test job's log, and re-run it.";

/** What the test job handed over for this commit, as one. */
export const resultsOf = ({ handovers }: TestJob, sha: string): TestResults =>
  mergeTestResults(handovers.filter(({ head }) => head === sha));

/** Holds the report to the test job's conclusion: whatever the handover says, a job that did not succeed is no pass. */
export async function followTestJob(
  report: Report,
  testJob: TestJob,
  range: Range,
  hasTests: boolean,
): Promise<Report> {
  const { result, workflow } = testJob;
  const shards = testJob.handovers.filter(({ head }) => head === range.head.commit).map(({ shard }) => shard);
  const total = Math.max(0, ...shards.map(({ count }) => count));
  const missing = Array.from({ length: total }, (_, index) => index + 1).filter((wanted) =>
    shards.every(({ index, count }) => index !== wanted || count !== total),
  );
  const isExplained = result === 'failure' && ['fail', 'incomplete'].includes(report.checks.boundary.status);
  const gaps: GapDraft[] = [];
  const add = (key: string, cause: string, remedy: string) => gaps.push({ key, cause, remedy });

  if (result === undefined) {
    const remedy =
      'Run a job with `mode: test` before the review, and pass it on with `tests:`. Re-run an expired one.';
    if (hasTests) add('test-job', 'No test job was found for this commit.', remedy);
  } else if (total === 0) {
    const remedy =
      result === 'success' ? 'Give the job the output `results`, or upload its artifact, and re-run it.' : RERUN;
    if (hasTests || result !== 'success')
      add('test-job', `The test job ended as \`${result}\` and left no results.`, remedy);
  } else if (missing.length > 0) {
    const names = missing.map((index) => `${index}/${total}`).join(', ');
    add('test-job', `No results came from ${count(missing.length, 'shard')}: ${names}.`, RERUN);
  } else if (result !== 'success' && !isExplained) {
    add('test-job', `The test job ended as \`${result}\`, and its results do not say why.`, RERUN);
  }
  // One cause is enough to accept: the tests that have no result are its effects.
  const hasNoResults = gaps.length > 0 && (total === 0 || missing.length > 0);
  const lacks = (cause: string) => report.boundary.every(({ id }) => !cause.includes(`\`${id}\``));
  const others = report.gaps.filter(({ check, cause }) => !(hasNoResults && check === 'boundary' && lacks(cause)));

  if (workflow && (await differs(workflow, range.mergeBase, range.head))) {
    const cause = `The pull request edits \`${workflow}\`, so the test job's word cannot be taken.`;
    add('test-workflow', cause, 'Read the edit, and accept this if the tests still run.');
  }
  return withGaps({ ...report, gaps: others }, 'boundary', gaps);
}

const differs = async (path: string, before: Tree, after: Tree) =>
  (await before.read(path)) !== (await after.read(path));

/** For a review that could not begin: accepting that must not also wave through tests that ran and failed. */
export function unreadFailure(testJob?: TestJob): GapDraft[] {
  if (!testJob?.handovers.length || testJob.result === 'success') return [];
  return [
    { key: 'test-job', cause: `The test job ended as \`${testJob.result}\`.`, remedy: "Read the test job's log." },
  ];
}
