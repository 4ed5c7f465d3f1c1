import type { ChangedFile } from '../../change/types.js';
import { InputError } from '../../errors.js';
import { Tree } from '../../git/tree.js';
import { Config } from '../../policy/config.js';
import type { Report } from '../../report/schema.js';
import { buildSubject, judge, type ReviewOptions } from '../../review.js';
import { fetchPast } from '../history.js';
import { pullOptions } from '../pull-options.js';
import { configOf } from '../settings.js';
import { restoreCache } from './cache.js';
import { fetchCommits } from './commits.js';
import { failedReport, gapFor, withGaps } from './gaps.js';
import { Handover, keepTestJob, type TestJob } from './handover.js';
import type { Job } from './job.js';
import { junitRuns } from './junit.js';
import { say } from './log.js';
import { withRepairs } from './repair.js';
import type { Target } from './target.js';
import { followTestJob, resultsOf, unreadFailure } from './test-verdict.js';

export interface Brief {
  job: Job;
  target: Target;
  /** Without one, the tests run here. */
  testJob?: TestJob;
  /** The run that last reviewed this pull request. */
  lastRun?: number;
}

export interface Judged {
  report: Report;
  config: Config;
  files: ChangedFile[];
}

const NO_PAST =
  'Only recent commits were searched for security fixes, since the rest could not be fetched in time. Lower `guards.history`.';

/** Always gives a report: what goes wrong becomes a gap in it, and as much is checked as still can be. */
export async function judgeChange(brief: Brief): Promise<Judged> {
  const { job, target, testJob } = brief;
  let config = Config.parse({});
  try {
    const { repository, base, head, remote } = await fetchCommits(job, target);
    config = await configOf(new Tree(repository, base));
    const bare = { repo: repository.dir, base, head, tests: testJob && resultsOf(testJob, head), onProgress: say };
    try {
      const [inputs, hasPast] = await Promise.all([
        inputsOf(brief, config),
        fetchPast(repository, remote, { base, head }, config.guards.history),
      ]);
      const notices = [...(inputs.notices ?? []), ...(hasPast ? [] : [NO_PAST])];
      const options = { ...bare, ...inputs, notices, fetchEnv: remote.env };
      const judged = await reviewWith(options, brief);
      return { ...judged, report: await withRepairs(judged.report, options, brief) };
    } catch (error) {
      // A log or a scanner's file that cannot be read must not hide what the code and the tests show.
      const { body, author, branch } = target.pull ?? {};
      const judged = await reviewWith({ ...bare, body, author, branch }, brief).catch(() =>
        reviewWith({ ...bare, only: ['boundary'] }, brief),
      );
      trace(error);
      return { ...judged, report: withGaps(judged.report, 'claims', [gapFor(error)]) };
    }
  } catch (error) {
    trace(error);
    const report = withGaps(failedReport(error, target, config.enforce), 'boundary', unreadFailure(testJob));
    return { report, config, files: [] };
  }
}

function trace(error: unknown): void {
  if (error instanceof Error && !(error instanceof InputError)) say(error.stack ?? error.message);
}

async function inputsOf({ job, target, lastRun }: Brief, config: Config): Promise<ReviewOptions> {
  const { github, inputs, runId: run } = job;
  const { pull } = target;
  if (!pull) throw new InputError('The pull request of this merge group could not be read.', 'Queue it again.');
  const wanted = { head: target.head, settings: config.github, logArtifacts: inputs.logArtifacts, run };
  const found = await pullOptions(github, pull, wanted);
  const { model: name, apiKey, baseUrl } = inputs;
  const isKeyWithheld = !apiKey && job.isPullsOwn && (pull.fork || pull.author === 'dependabot[bot]');
  const skipped = 'The model was skipped: GitHub gives no secrets to a pull request from a fork or from Dependabot.';
  return {
    ...found,
    logs: [...inputs.logs, ...found.logs],
    runs: [...junitRuns(job), ...found.runs],
    scanners: inputs.scanners,
    notices: [...found.notices, ...(name && isKeyWithheld ? [skipped] : [])],
    model: name && !isKeyWithheld ? { name, apiKey, baseUrl, cacheDir: await restoreCache(job, lastRun) } : undefined,
  };
}

async function reviewWith(options: ReviewOptions, { job, target, testJob }: Brief): Promise<Judged> {
  const subject = await buildSubject(options);
  const { record, range, policy, change } = subject;
  const { config } = policy;
  const isPassedOver = config.github.review === 'agents' && record.agents.length + record.logs.length === 0;
  const notices = ["Only the boundary tests ran: this repository reviews agents' pull requests, and none left a mark."];
  const report = await judge(subject, isPassedOver ? { only: ['boundary'], notices } : options);
  if (testJob) return { report: await followTestJob(report, testJob, subject), config, files: change.files };
  const runs = report.runs.filter(({ name }) => !options.runs?.some((given) => given.name === name));
  const handover = Handover.parse({ ...report, runs, head: range.head.commit, into: target.baseBranch });
  keepTestJob(job, { result: 'success', handovers: [handover] });
  return { report, config, files: change.files };
}
