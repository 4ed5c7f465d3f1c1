/** This job's part of the tests: `index` counts from 1. */
export type Shard = {
  index: number;
  count: number;
};

/** A fault in the input or the set-up, which the user can mend. Any other error is a bug in sayso. */
export class InputError extends Error {
  /** What to do next, as a sentence. */
  remedy: string;
  name: string;
  message: string;
  stack?: string | undefined;
  cause?: unknown;
}

export type TextFile = {
  path: string;
  text: string;
};

/** A log that is not on disk, such as a member of a downloaded artifact. It may be gzip or zip. */
export type LogBytes = {
  path: string;
  bytes: Uint8Array<ArrayBufferLike>;
  /** It may be anything, as an attachment may, and is passed over if it is no log. */
  optional?: boolean | undefined;
};

export type GapDraft = {
  /** Names the kind of cause, and stays the same from run to run: `model-unreachable`. */
  key: string;
  cause: string;
  remedy: string;
};

export type BoundaryResult = {
  id: string;
  status: 'held' | 'broken' | 'error';
  invariant: string;
  /** Why the invariant matters, from its note. */
  reason: string;
  command: string;
  /** One sentence on how the run ended. */
  detail: string;
  /** The end of the test's output. */
  output: string;
  /** The test both failed and passed on this code. */
  flaky?: boolean | undefined;
  /** The base branch fails the test too. */
  failsOnBase?: boolean | undefined;
  /** The test ran on both, and the change loses no case that the base branch passes. */
  inherited?: boolean | undefined;
  /** New in this pull request: run and proved, but binding only once merged. */
  proposed?: boolean | undefined;
  /** For a proposed invariant: its test on the code before the change, where it should be broken. */
  before?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
  /** For one whose note or test the pull request edits: the edited version on the head. */
  revised?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
};

export type CheckName = 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary';

export type Claim = {
  id: string;
  /** The agent's words, verbatim. For an assumption that the code makes silently, the model's. */
  text: string;
  kind: 'tests' | 'change' | 'scope' | 'cleanup' | 'assumption' | 'behaviour';
  symbols: string[];
  plan: string;
  inputBoundary: string;
  suspectedFlaw: string;
  verdict: 'confirmed' | 'refuted' | 'unverified';
  by: 'rules' | 'model' | 'probe';
  reason: string;
  evidence: {
    source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
    quote: string;
    path?: string | undefined;
    line?: number | undefined;
    step?: number | undefined;
  }[];
  /** Where the agent said it. Absent for a silent assumption. */
  origin?:
    | {
        source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
        path?: string | undefined;
        line?: number | undefined;
        step?: number | undefined;
      }
    | undefined;
  /** The program that showed the flaw: a new file, and the command that starts it. */
  probe?: { path: string; source: string; command: string } | undefined;
};

export type Evidence = {
  /** `code` is the head. For `commit` the path is the commit's id, for `test` the invariant's id or the run's name. */
  source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
  /** A literal part of the source. */
  quote: string;
  path?: string | undefined;
  line?: number | undefined;
  step?: number | undefined;
};

export type Finding = {
  /** Stable across pushes and line shifts. */
  id: string;
  /** Changes when the code in question does, which ends an acceptance. */
  digest: string;
  check: 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary';
  rule: string;
  severity: 'error' | 'warning' | 'note';
  /** What the evidence shows. Plain text, with names between backticks. */
  message: string;
  remedy: string;
  /** The first is where the finding is shown. */
  evidence: {
    source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
    quote: string;
    path?: string | undefined;
    line?: number | undefined;
    step?: number | undefined;
  }[];
  /** The agent's words that the finding answers, and that claim's id. */
  said?: string | undefined;
  claim?: string | undefined;
  /** A command or a line of config that goes with the remedy, ready to paste. */
  snippet?: string | undefined;
  /** `file::name` */
  symbol?: string | undefined;
  /** The unguarded calls from an entry point down to the symbol. */
  route?: { file: string; line: number; name: string }[] | undefined;
  accepted?: { by: string; reason: string; url?: string | undefined } | undefined;
};

/** Something that should have been checked and could not be. */
export type Gap = {
  id: string;
  check: 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary';
  cause: string;
  remedy: string;
  accepted?: { by: string; reason: string; url?: string | undefined } | undefined;
};

/** A run that the agent had no hand in: the config's `test` command, a JUnit file or a CI check. */
export type IndependentRun = {
  name: string;
  kind: 'tests' | 'lint' | 'types' | 'build';
  outcome: 'unknown' | 'passed' | 'failed';
  /** What evidence may quote. Its last line sums the run up. */
  output: string;
  passed?: number | undefined;
  failed?: number | undefined;
};

export type Report = {
  /** One-line remarks on what the review left out, such as a missing log. */
  notices: string[];
  timeline: {
    log: string;
    step: number;
    kind: string;
    summary: string;
    failed: boolean;
    opened: string[];
    closed: string[];
  }[];
  repairs: {
    finding: string;
    outcome: 'repaired' | 'fallback' | 'none';
    detail: string;
    patch?: string | undefined;
    protect?: string | undefined;
  }[];
  usage: {
    calls: number;
    inputTokens: number;
    outputTokens: number;
    cachedCalls?: number | undefined;
    usd?: number | undefined;
  };
  provenance: {
    sayso: string;
    policy: string;
    logs: { path: string; format: string; sha256: string }[];
    base?: string | undefined;
    mergeBase?: string | undefined;
    head?: string | undefined;
    model?: string | undefined;
  };
  boundary: {
    id: string;
    status: 'held' | 'broken' | 'error';
    invariant: string;
    reason: string;
    command: string;
    detail: string;
    output: string;
    flaky?: boolean | undefined;
    failsOnBase?: boolean | undefined;
    inherited?: boolean | undefined;
    proposed?: boolean | undefined;
    before?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
    revised?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
  }[];
  runs: {
    name: string;
    kind: 'tests' | 'lint' | 'types' | 'build';
    outcome: 'unknown' | 'passed' | 'failed';
    output: string;
    passed?: number | undefined;
    failed?: number | undefined;
  }[];
  version: 1;
  verdict: 'pass' | 'fail' | 'incomplete';
  /** False in report-only mode: the verdict stands, but nothing is blocked. */
  enforced: boolean;
  checks: {
    claims: { status: 'pass' | 'fail' | 'incomplete' | 'skipped'; reason?: string | undefined };
    guards: { status: 'pass' | 'fail' | 'incomplete' | 'skipped'; reason?: string | undefined };
    obligations: { status: 'pass' | 'fail' | 'incomplete' | 'skipped'; reason?: string | undefined };
    contract: { status: 'pass' | 'fail' | 'incomplete' | 'skipped'; reason?: string | undefined };
    boundary: { status: 'pass' | 'fail' | 'incomplete' | 'skipped'; reason?: string | undefined };
  };
  agents: string[];
  symbols: {
    file: string;
    name: string;
    kind: string;
    change: 'added' | 'modified' | 'removed' | 'renamed' | 'moved';
    startLine: number;
    endLine: number;
    callers: { file: string; line: number; name: string; uncertain?: true | undefined }[];
    was?: string | undefined;
  }[];
  claims: {
    id: string;
    text: string;
    kind: 'tests' | 'change' | 'scope' | 'cleanup' | 'assumption' | 'behaviour';
    symbols: string[];
    plan: string;
    inputBoundary: string;
    suspectedFlaw: string;
    verdict: 'confirmed' | 'refuted' | 'unverified';
    by: 'rules' | 'model' | 'probe';
    reason: string;
    evidence: {
      source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
      quote: string;
      path?: string | undefined;
      line?: number | undefined;
      step?: number | undefined;
    }[];
    origin?:
      | {
          source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
          path?: string | undefined;
          line?: number | undefined;
          step?: number | undefined;
        }
      | undefined;
    probe?: { path: string; source: string; command: string } | undefined;
  }[];
  findings: {
    id: string;
    digest: string;
    check: 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary';
    rule: string;
    severity: 'error' | 'warning' | 'note';
    message: string;
    remedy: string;
    evidence: {
      source: 'code' | 'base' | 'log' | 'body' | 'commit' | 'test';
      quote: string;
      path?: string | undefined;
      line?: number | undefined;
      step?: number | undefined;
    }[];
    said?: string | undefined;
    claim?: string | undefined;
    snippet?: string | undefined;
    symbol?: string | undefined;
    route?: { file: string; line: number; name: string }[] | undefined;
    accepted?: { by: string; reason: string; url?: string | undefined } | undefined;
  }[];
  gaps: {
    id: string;
    check: 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary';
    cause: string;
    remedy: string;
    accepted?: { by: string; reason: string; url?: string | undefined } | undefined;
  }[];
  /** The isolation that the tests really had. Absent when none ran. */
  isolation?: string | undefined;
  /** Present when these are the results of one shard only. */
  shard?: { index: number; count: number } | undefined;
};

export type ReportedSymbol = {
  file: string;
  name: string;
  kind: string;
  change: 'added' | 'modified' | 'removed' | 'renamed' | 'moved';
  startLine: number;
  endLine: number;
  /** `uncertain` where the name could as well be a namesake's. */
  callers: { file: string; line: number; name: string; uncertain?: true | undefined }[];
  /** `file::name` before a rename or a move. */
  was?: string | undefined;
};

export type Severity = 'error' | 'warning' | 'note';

/** What came of running the pull request's code. One job can hand it to another. */
export type TestResults = {
  boundary: {
    id: string;
    status: 'held' | 'broken' | 'error';
    invariant: string;
    reason: string;
    command: string;
    detail: string;
    output: string;
    flaky?: boolean | undefined;
    failsOnBase?: boolean | undefined;
    inherited?: boolean | undefined;
    proposed?: boolean | undefined;
    before?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
    revised?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
  }[];
  runs: {
    name: string;
    kind: 'tests' | 'lint' | 'types' | 'build';
    outcome: 'unknown' | 'passed' | 'failed';
    output: string;
    passed?: number | undefined;
    failed?: number | undefined;
  }[];
  /** The isolation that the tests really had. Absent when none ran. */
  isolation?: string | undefined;
  /** Present when these are the results of one shard only. */
  shard?: { index: number; count: number } | undefined;
};

/** Checks an agent's logs alone for obligations and against a contract. */
export function audit(options: AuditOptions, config?: TextFile[]): Promise<Report>;

/** Reviews a change. Throws an InputError if the repository, the policy or a log cannot be read. */
export function review(options?: ReviewOptions): Promise<Report>;

export type AuditOptions = {
  /** Used in place of the base branch's. */
  contract?: TextFile | undefined;
  model?: ModelOptions | undefined;
  onProgress?: ((message: string) => void) | undefined;
  body?: string | undefined;
  /** Files, folders and globs, or logs that are already in memory. */
  logs?: (string | LogBytes)[] | undefined;
  /** Also take the agent's latest run in this repository from this machine. */
  latestLog?: boolean | undefined;
  /** The pull request's author and branch, which may name the agent. */
  author?: string | undefined;
  branch?: string | undefined;
  /** Extra environment for git, so that checkpoints can be fetched from `origin`. Without it nothing is fetched. */
  fetchEnv?: Record<string, string> | undefined;
};

export type ReviewOptions = {
  /** Default: the current folder, its default branch and its working tree. */
  repo?: string | undefined;
  base?: string | undefined;
  head?: string | undefined;
  /** The paths of SARIF files. */
  scanners?: string[] | undefined;
  /** Results from another job. With these, none of the pull request's code is run here. */
  tests?:
    | {
        boundary: {
          id: string;
          status: 'held' | 'broken' | 'error';
          invariant: string;
          reason: string;
          command: string;
          detail: string;
          output: string;
          flaky?: boolean | undefined;
          failsOnBase?: boolean | undefined;
          inherited?: boolean | undefined;
          proposed?: boolean | undefined;
          before?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
          revised?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
        }[];
        runs: {
          name: string;
          kind: 'tests' | 'lint' | 'types' | 'build';
          outcome: 'unknown' | 'passed' | 'failed';
          output: string;
          passed?: number | undefined;
          failed?: number | undefined;
        }[];
        isolation?: string | undefined;
        shard?: { index: number; count: number } | undefined;
      }
    | undefined;
  shard?: Shard | undefined;
  /** Runs of the project's tests that the agent had no hand in. */
  runs?:
    | {
        name: string;
        kind: 'tests' | 'lint' | 'types' | 'build';
        outcome: 'unknown' | 'passed' | 'failed';
        output: string;
        passed?: number | undefined;
        failed?: number | undefined;
      }[]
    | undefined;
  /** Runs only these checks. */
  only?: ('claims' | 'guards' | 'obligations' | 'contract' | 'boundary')[] | undefined;
  /** What the caller should have supplied and could not, such as an expired artifact. */
  gaps?: (GapDraft & { check: 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary' })[] | undefined;
  notices?: string[] | undefined;
  /** Used in place of the base branch's. */
  contract?: TextFile | undefined;
  model?: ModelOptions | undefined;
  onProgress?: ((message: string) => void) | undefined;
  body?: string | undefined;
  /** Files, folders and globs, or logs that are already in memory. */
  logs?: (string | LogBytes)[] | undefined;
  /** Also take the agent's latest run in this repository from this machine. */
  latestLog?: boolean | undefined;
  /** The pull request's author and branch, which may name the agent. */
  author?: string | undefined;
  branch?: string | undefined;
  /** Extra environment for git, so that checkpoints can be fetched from `origin`. Without it nothing is fetched. */
  fetchEnv?: Record<string, string> | undefined;
};

export type ModelOptions = {
  name: string;
  baseUrl?: string | undefined;
  apiKey?: string | undefined;
  /** Where answers are kept between runs. Entries are signed with the key, so that code without it cannot forge one. */
  cacheDir?: string | undefined;
};

/** Reviews a change, and proposes patches for its refuted claims and broken invariants in `repairs`. Each applies on
top of those before it. The verdict is that of the change as it stands, and no file or ref is touched. */
export function repair(options?: RepairOptions): Promise<Report>;

export type RepairOptions = {
  /** Reviews by the rules alone. The model only writes the patches. */
  rulesOnly?: boolean | undefined;
  /** Default: the current folder, its default branch and its working tree. */
  repo?: string | undefined;
  base?: string | undefined;
  head?: string | undefined;
  /** The paths of SARIF files. */
  scanners?: string[] | undefined;
  /** Results from another job. With these, none of the pull request's code is run here. */
  tests?:
    | {
        boundary: {
          id: string;
          status: 'held' | 'broken' | 'error';
          invariant: string;
          reason: string;
          command: string;
          detail: string;
          output: string;
          flaky?: boolean | undefined;
          failsOnBase?: boolean | undefined;
          inherited?: boolean | undefined;
          proposed?: boolean | undefined;
          before?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
          revised?: { status: 'held' | 'broken' | 'error'; detail: string } | undefined;
        }[];
        runs: {
          name: string;
          kind: 'tests' | 'lint' | 'types' | 'build';
          outcome: 'unknown' | 'passed' | 'failed';
          output: string;
          passed?: number | undefined;
          failed?: number | undefined;
        }[];
        isolation?: string | undefined;
        shard?: { index: number; count: number } | undefined;
      }
    | undefined;
  shard?: Shard | undefined;
  /** Runs of the project's tests that the agent had no hand in. */
  runs?:
    | {
        name: string;
        kind: 'tests' | 'lint' | 'types' | 'build';
        outcome: 'unknown' | 'passed' | 'failed';
        output: string;
        passed?: number | undefined;
        failed?: number | undefined;
      }[]
    | undefined;
  /** Runs only these checks. */
  only?: ('claims' | 'guards' | 'obligations' | 'contract' | 'boundary')[] | undefined;
  /** What the caller should have supplied and could not, such as an expired artifact. */
  gaps?: (GapDraft & { check: 'claims' | 'guards' | 'obligations' | 'contract' | 'boundary' })[] | undefined;
  notices?: string[] | undefined;
  /** Used in place of the base branch's. */
  contract?: TextFile | undefined;
  model?: ModelOptions | undefined;
  onProgress?: ((message: string) => void) | undefined;
  body?: string | undefined;
  /** Files, folders and globs, or logs that are already in memory. */
  logs?: (string | LogBytes)[] | undefined;
  /** Also take the agent's latest run in this repository from this machine. */
  latestLog?: boolean | undefined;
  /** The pull request's author and branch, which may name the agent. */
  author?: string | undefined;
  branch?: string | undefined;
  /** Extra environment for git, so that checkpoints can be fetched from `origin`. Without it nothing is fetched. */
  fetchEnv?: Record<string, string> | undefined;
};
