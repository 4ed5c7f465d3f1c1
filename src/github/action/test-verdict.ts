import { mergeTestResults } from '../../checks/boundary/shard.js';
import type { Subject } from '../../checks/subject.js';
import type { GapDraft } from '../../report/rule.js';
import type { Report, TestResults } from '../../report/schema.js';
import { count } from '../../support/count.js';
import { withGaps } from './gaps.js';
import type { Handover, TestJob } from './handover.js';

const gap = (cause: string, remedy = "Read the test job's log, and re-run it."): GapDraft => ({
  key: 'test-job',
  cause,
  remedy,
});

const handoversFor = ({ handovers }: TestJob, sha: string) => handovers.filter(({ head }) => head === sha);

/** What the test job handed over for this commit, as one. */
export const resultsOf = (testJob: TestJob, sha: string): TestResults => mergeTestResults(handoversFor(testJob, sha));

/** Holds the report to the test job's conclusion: whatever the handover says, a job that did not succeed is no pass. */
export async function followTestJob(report: Report, testJob: TestJob, { range, policy }: Subject): Promise<Report> {
  const { result, workflow } = testJob;
  const hasTests = policy.notes.length > 0 || policy.config.test !== undefined;
  const absence = absenceOf(testJob, handoversFor(testJob, range.head.commit), hasTests);
  const isExplained = result === 'failure' && ['fail', 'incomplete'].includes(report.checks.boundary.status);
  const gaps = absence ? [absence] : [];
  if (!absence && result && result !== 'success' && !isExplained) {
    gaps.push(gap(`The test job ended as \`${result}\`, and its results do not say why.`));
  }
  if (workflow && (await range.mergeBase.read(workflow)) !== (await range.head.read(workflow))) {
    gaps.push({
      key: 'test-workflow',
      cause: `The pull request edits \`${workflow}\`, so the test job's word cannot be taken.`,
      remedy: 'Read the edit, and accept this if the tests still run.',
    });
  }
  // One cause is enough to accept: the tests that have no result are its effects.
  const hasResult = (cause: string) => report.boundary.some(({ id }) => cause.includes(`\`${id}\``));
  const others = report.gaps.filter(({ check, cause }) => !absence || check !== 'boundary' || hasResult(cause));
  return withGaps({ ...report, gaps: others }, 'boundary', gaps);
}

/** Why some or all of the results are not there. */
function absenceOf({ result, ranAgainst }: TestJob, handovers: Handover[], hasTests: boolean): GapDraft | undefined {
  if (handovers.length > 0) {
    const total = Math.max(...handovers.map(({ shard }) => shard.count));
    const came = new Set(handovers.map(({ shard }) => `${shard.index}/${shard.count}`));
    const missing = Array.from({ length: total }, (_, at) => `${at + 1}/${total}`).filter((shard) => !came.has(shard));
    if (missing.length === 0) return undefined;
    return gap(`No results came from ${count(missing.length, 'shard')}: ${missing.join(', ')}.`);
  }
  if (result && result !== 'success') return gap(`The test job ended as \`${result}\` and left no results.`);
  if (!hasTests) return undefined;
  if (ranAgainst) {
    const remedy = 'Push, or edit the description, to run them against this one.';
    return gap(`The tests ran against \`${ranAgainst}\`, which is not this pull request's base branch.`, remedy);
  }
  return result
    ? gap('The test job succeeded but left no results.', 'Give it the output `results`, or upload its artifact.')
    : gap(
        'No test job was found for this commit.',
        'Pass a job with `mode: test` as `tests`, or re-run an expired one.',
      );
}

/** For a review that could not begin: accepting that must not also wave through tests that ran and failed. */
export function unreadFailure(testJob?: TestJob): GapDraft[] {
  const hasFailed = testJob && testJob.handovers.length > 0 && testJob.result !== 'success';
  return hasFailed ? [gap(`The test job ended as \`${testJob.result}\`.`)] : [];
}
