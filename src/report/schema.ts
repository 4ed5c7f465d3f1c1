import * as z from 'zod';
import { CHECKS, SEVERITIES } from './names.js';

export const CheckName = z.enum(CHECKS);
export type CheckName = z.infer<typeof CheckName>;

export const Severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof Severity>;

export const Evidence = z.object({
  /** `code` is the head. For `commit` the path is the commit's id, for `test` the invariant's id or the run's name. */
  source: z.enum(['code', 'base', 'log', 'body', 'commit', 'test']),
  path: z.string().optional(),
  line: z.number().optional(),
  step: z.number().optional(),
  /** A literal part of the source. */
  quote: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

export const Place = z.object({ file: z.string(), line: z.number(), name: z.string() });
export type Place = z.infer<typeof Place>;

export const ReportedSymbol = z.object({
  file: z.string(),
  name: z.string(),
  kind: z.string(),
  change: z.enum(['added', 'modified', 'removed', 'renamed', 'moved']),
  /** `file::name` before a rename or a move. */
  was: z.string().optional(),
  startLine: z.number(),
  endLine: z.number(),
  /** `uncertain` where the name could as well be a namesake's. */
  callers: z.array(Place.extend({ uncertain: z.literal(true).optional() })),
});
export type ReportedSymbol = z.infer<typeof ReportedSymbol>;

export const Claim = z.object({
  id: z.string(),
  /** The agent's words, verbatim. For an assumption that the code makes silently, the model's. */
  text: z.string(),
  /** Where the agent said it. Absent for a silent assumption. */
  origin: Evidence.omit({ quote: true }).optional(),
  kind: z.enum(['tests', 'change', 'scope', 'cleanup', 'assumption', 'behaviour']),
  symbols: z.array(z.string()),
  plan: z.string(),
  inputBoundary: z.string(),
  suspectedFlaw: z.string(),
  verdict: z.enum(['confirmed', 'refuted', 'unverified']),
  by: z.enum(['rules', 'model', 'probe']),
  reason: z.string(),
  evidence: z.array(Evidence),
  /** The program that showed the flaw: a new file, and the command that starts it. */
  probe: z.object({ path: z.string(), source: z.string(), command: z.string() }).optional(),
});
export type Claim = z.infer<typeof Claim>;

export const Acceptance = z.object({ by: z.string(), reason: z.string(), url: z.string().optional() });
export type Acceptance = z.infer<typeof Acceptance>;

export const Finding = z.object({
  /** Stable across pushes and line shifts. */
  id: z.string(),
  /** Changes when the code in question does, which ends an acceptance. */
  digest: z.string(),
  check: CheckName,
  rule: z.string(),
  severity: Severity,
  /** What the evidence shows. Plain text, with names between backticks. */
  message: z.string(),
  /** The agent's words that the finding answers, and that claim's id. */
  said: z.string().optional(),
  claim: z.string().optional(),
  remedy: z.string(),
  /** A command or a line of config that goes with the remedy, ready to paste. */
  snippet: z.string().optional(),
  /** `file::name` */
  symbol: z.string().optional(),
  /** The unguarded calls from an entry point down to the symbol. */
  route: z.array(Place).optional(),
  /** The first is where the finding is shown. */
  evidence: z.array(Evidence),
  accepted: Acceptance.optional(),
});
export type Finding = z.infer<typeof Finding>;

/** Something that should have been checked and could not be. */
export const Gap = z.object({
  id: z.string(),
  check: CheckName,
  cause: z.string(),
  remedy: z.string(),
  accepted: Acceptance.optional(),
});
export type Gap = z.infer<typeof Gap>;

const TestStatus = z.enum(['held', 'broken', 'error']);
const OtherRun = z.object({ status: TestStatus, detail: z.string() });

export const BoundaryResult = z.object({
  id: z.string(),
  status: TestStatus,
  invariant: z.string(),
  /** Why the invariant matters, from its note. */
  reason: z.string(),
  command: z.string(),
  /** One sentence on how the run ended. */
  detail: z.string(),
  /** The end of the test's output. */
  output: z.string(),
  /** The test both failed and passed on this code. */
  flaky: z.boolean().optional(),
  /** The base branch fails the test too. */
  failsOnBase: z.boolean().optional(),
  /** The test ran on both, and the change loses no case that the base branch passes. */
  inherited: z.boolean().optional(),
  /** New in this pull request: run and proved, but binding only once merged. */
  proposed: z.boolean().optional(),
  /** For a proposed invariant: its test on the code before the change, where it should be broken. */
  before: OtherRun.optional(),
  /** For one whose note or test the pull request edits: the edited version on the head. */
  revised: OtherRun.optional(),
});
export type BoundaryResult = z.infer<typeof BoundaryResult>;

/** A run that the agent had no hand in: the config's `test` command, a JUnit file or a CI check. */
export const IndependentRun = z.object({
  name: z.string(),
  kind: z.enum(['tests', 'lint', 'types', 'build']),
  outcome: z.enum(['passed', 'failed', 'unknown']),
  passed: z.number().optional(),
  failed: z.number().optional(),
  /** What evidence may quote. Its last line sums the run up. */
  output: z.string(),
});
export type IndependentRun = z.infer<typeof IndependentRun>;

/** What came of running the pull request's code. One job can hand it to another. */
export const TestResults = z.object({
  boundary: z.array(BoundaryResult),
  runs: z.array(IndependentRun),
  /** The isolation that the tests really had. Absent when none ran. */
  isolation: z.string().optional(),
  /** Present when these are the results of one shard only. */
  shard: z.object({ index: z.number(), count: z.number() }).optional(),
});
export type TestResults = z.infer<typeof TestResults>;

export const Usage = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedCalls: z.number().optional(),
  usd: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

/** One step of the agent's run, with the resources that it opened and closed. */
export const Moment = z.object({
  log: z.string(),
  step: z.number(),
  kind: z.string(),
  summary: z.string(),
  failed: z.boolean(),
  opened: z.array(z.string()),
  closed: z.array(z.string()),
});
export type Moment = z.infer<typeof Moment>;

export const Repair = z.object({
  finding: z.string(),
  /** `fallback` is the base branch's version of the protected code. */
  outcome: z.enum(['repaired', 'fallback', 'none']),
  detail: z.string(),
  patch: z.string().optional(),
  /** The `sayso protect` command that would keep the repair in place. */
  protect: z.string().optional(),
});
export type Repair = z.infer<typeof Repair>;

/** What was judged, and by what rules. */
export const Provenance = z.object({
  sayso: z.string(),
  base: z.string().optional(),
  mergeBase: z.string().optional(),
  head: z.string().optional(),
  model: z.string().optional(),
  policy: z.string(),
  logs: z.array(z.object({ path: z.string(), format: z.string(), sha256: z.string() })),
});

export const CheckStatus = z.object({
  status: z.enum(['pass', 'fail', 'incomplete', 'skipped']),
  reason: z.string().optional(),
});
export type CheckStatus = z.infer<typeof CheckStatus>;

export const Report = z.object({
  version: z.literal(1),
  verdict: z.enum(['pass', 'fail', 'incomplete']),
  /** False in report-only mode: the verdict stands, but nothing is blocked. */
  enforced: z.boolean(),
  checks: z.record(CheckName, CheckStatus),
  agents: z.array(z.string()),
  symbols: z.array(ReportedSymbol),
  claims: z.array(Claim),
  findings: z.array(Finding),
  gaps: z.array(Gap),
  ...TestResults.shape,
  /** One-line remarks on what the review left out, such as a missing log. */
  notices: z.array(z.string()),
  timeline: z.array(Moment),
  repairs: z.array(Repair),
  usage: Usage,
  provenance: Provenance,
});
export type Report = z.infer<typeof Report>;
