import type { Change } from '../change/types.js';
import type { Activity } from '../effects/types.js';
import type { Range } from '../git/range.js';
import type { Policy } from '../policy/load.js';
import type { AgentRecord } from '../record/types.js';
import type { SourceReader } from '../report/evidence.js';
import type { FindingDraft, GapDraft } from '../report/rule.js';
import type { Claim, TestResults } from '../report/schema.js';
import type { Reviewer } from '../reviewer/reviewer.js';

/** What is known of an agent's run alone, with no repository. */
export interface RunSubject {
  record: AgentRecord;
  activity: Activity;
  policy: Policy;
  /** Absent without a model. */
  reviewer?: Reviewer;
  /** For `checkQuotes`. */
  readSource: SourceReader;
  /** Tells the user what long work is under way. */
  progress: (message: string) => void;
  change?: Change;
  range?: Range;
}

/** Everything that a check may look at. */
export interface Subject extends RunSubject {
  range: Range;
  change: Change;
  tests: TestResults;
  /** The paths of scanners' SARIF files. */
  scanners: string[];
  /** False where secrets are within reach and the pull request's code must not run, as in the review job. */
  mayRunCode: boolean;
}

export interface CheckResult {
  /** Why there was nothing to check. */
  skipped?: string;
  claims?: Claim[];
  findings?: FindingDraft[];
  gaps?: GapDraft[];
  notices?: string[];
}
