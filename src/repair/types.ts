import type { Subject } from '../checks/subject.js';
import type { Note } from '../policy/load.js';
import type { Claim, Finding, Report } from '../report/schema.js';

/** A proved finding, with the refuted claim or the broken invariant behind it. */
export interface Target {
  finding: Finding;
  claim?: Claim;
  note?: Note;
  /** The rules alone do not raise it, so only a review with the model can show that it is gone. */
  needsModel: boolean;
}

/** One version of the pull request's code, and its review. */
export interface Reviewed {
  subject: Subject;
  report: Report;
}

/** New contents by path. `undefined` removes the file. */
export type Contents = Map<string, Uint8Array | undefined>;

/** A patch does not pass. The message says why in a sentence, and `output` is that of the test that failed. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly output = '',
  ) {
    super(message);
  }
}
