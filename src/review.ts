import { setImmediate } from 'node:timers/promises';
import { changedFiles, mapChange } from './change/map.js';
import type { Change } from './change/types.js';
import { runTests, type Shard } from './checks/boundary/run.js';
import { conclude } from './checks/conclude.js';
import { fixesNear } from './checks/guards/history/fixes.js';
import { sourceReader } from './checks/sources.js';
import type { CheckResult, RunSubject, Subject } from './checks/subject.js';
import { resolveRange } from './git/range.js';
import { Repository } from './git/repository.js';
import { defaultPolicy } from './policy/default.js';
import { policyFiles, type TextFile } from './policy/files.js';
import type { Policy } from './policy/load.js';
import { gatherRecord, logsAtHand, type RecordSources } from './record/gather.js';
import type { AgentRecord } from './record/types.js';
import type { GapDraft } from './report/rule.js';
import { CHECKS } from './report/names.js';
import type { CheckName, IndependentRun, Report, TestResults } from './report/schema.js';
import type { ModelOptions } from './reviewer/reviewer.js';

export interface AuditOptions extends RecordSources {
  /** Used in place of the base branch's. */
  contract?: TextFile;
  model?: ModelOptions;
  onProgress?: (message: string) => void;
}

export interface ReviewOptions extends AuditOptions {
  /** Default: the current folder, its default branch and its working tree. */
  repo?: string;
  base?: string;
  head?: string;
  /** The paths of SARIF files. */
  scanners?: string[];
  /** Results from another job. With these, none of the pull request's code is run here. */
  tests?: TestResults;
  shard?: Shard;
  /** Runs of the project's tests that the agent had no hand in. */
  runs?: IndependentRun[];
  /** Runs only these checks. */
  only?: CheckName[];
  /** What the caller should have supplied and could not, such as an expired artifact. */
  gaps?: (GapDraft & { check: CheckName })[];
  notices?: string[];
}

// Each is loaded on demand: an audit needs only two of them.
const checks = {
  claims: async () => (await import('./checks/claims/check.js')).checkClaims,
  guards: async () => (await import('./checks/guards/check.js')).checkGuards,
  obligations: async () => (await import('./checks/obligations/check.js')).checkObligations,
  contract: async () => (await import('./checks/contract/check.js')).checkContract,
  boundary: async () => (await import('./checks/boundary/check.js')).checkBoundary,
} satisfies Record<CheckName, () => Promise<(subject: Subject) => Promise<CheckResult>>>;

/** Reviews a change. Throws an InputError if the repository, the policy or a log cannot be read. */
export async function review(options: ReviewOptions = {}): Promise<Report> {
  return judge(await buildSubject(options), options);
}

export async function judge(subject: Subject, { only, gaps, notices }: ReviewOptions = {}): Promise<Report> {
  const results = await Promise.all(
    (only ?? CHECKS).map(async (name) => [name, await (await checks[name]())(subject)] as const),
  );
  return conclude(subject, Object.fromEntries(results), { gaps, notices });
}

/** Checks an agent's logs alone for obligations and against a contract. */
export async function audit(options: AuditOptions, config: TextFile[] = []): Promise<Report> {
  const record = await gatherRecord(options);
  const policy = await policyOf(config, options.contract);
  const subject = { ...(await runSubject(record, policy, options)), readSource: sourceReader({ record }) };
  const [checkObligations, checkContract] = await Promise.all([checks.obligations(), checks.contract()]);
  const [obligations, contract] = await Promise.all([checkObligations(subject), checkContract(subject)]);
  const { auditClaims } = await import('./checks/claims/audit.js');
  return conclude(subject, { claims: auditClaims(subject), obligations, contract });
}

export async function buildSubject(options: ReviewOptions): Promise<Subject> {
  const range = await resolveRange(await Repository.open(options.repo), options.base, options.head);
  const [files, rules] = await Promise.all([changedFiles(range), policyFiles(range.base)]);
  const policy = await policyOf(
    rules,
    options.contract,
    files.map(({ oldPath }) => oldPath),
  );
  const paths = files.filter(({ status }) => status !== 'removed').map(({ path }) => path);
  const atHand = await logsAtHand(options, { range, paths });
  const logFiles = new Set(atHand.files);
  const code = files.filter(({ path }) => !logFiles.has(path));
  // git reads the history while the files are parsed. The check meets any failure when it asks again.
  if (options.only?.includes('guards') ?? true)
    fixesNear(code, range.mergeBase, policy.config.guards.history).catch(() => {});
  const [record, change] = await Promise.all([
    gatherRecord(options, { range, paths }, atHand),
    mapChange(range, code).then(startOnCallers),
  ]);
  const run = await runSubject(record, policy, options);

  const wantsTests = options.only?.includes('boundary') ?? true;
  const tested =
    options.tests ??
    (wantsTests ? await runTests({ ...run, range, change }, options.shard) : { boundary: [], runs: [] });
  const tests = { ...tested, runs: [...tested.runs, ...(options.runs ?? [])] };
  const readSource = sourceReader({ record: run.record, range, tests });
  return { ...run, range, change, tests, readSource, scanners: options.scanners ?? [], mayRunCode: !options.tests };
}

/** git searches for callers while the logs are traced and the checks run. The report waits for them, and for any error. */
async function startOnCallers(change: Change): Promise<Change> {
  void Promise.allSettled(change.symbols.map((symbol) => change.callersOf(symbol)));
  await setImmediate();
  return change;
}

/** The YAML parser and the schemas load only if there is a file to read. */
async function policyOf(files: TextFile[], contract?: TextFile, edited?: string[]): Promise<Policy> {
  if (files.length === 0 && !contract) return defaultPolicy;
  return (await import('./checks/policy.js')).policyToApply(files, contract, edited);
}

async function runSubject(
  record: AgentRecord,
  policy: Policy,
  { model, onProgress = () => {} }: AuditOptions,
): Promise<Omit<RunSubject, 'readSource'>> {
  // Loaded on demand, so that a review with no log does not pay for the tracer, nor one with no model for the client.
  const activity =
    record.logs.length > 0
      ? (await import('./effects/activity.js')).traceActivity(record.logs, policy.config.obligations)
      : { effects: [], ledger: [] };
  const reviewer = model && (await import('./reviewer/reviewer.js')).createReviewer(model, policy.config.model);
  return { record, policy, activity, reviewer, progress: onProgress };
}
