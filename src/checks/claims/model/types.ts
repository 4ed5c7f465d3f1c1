import type { ChangedSymbol } from '../../../change/types.js';
import type { Rule } from '../../../report/rule.js';
import type { Claim, Evidence } from '../../../report/schema.js';
import type { Missed, Reviewer } from '../../../reviewer/types.js';
import type { Subject } from '../../subject.js';
import type { Judged, Statement } from '../types.js';
import type { Excerpts } from './excerpts.js';

export interface ModelSubject extends Subject {
  reviewer: Reviewer;
}

export interface ShownLine {
  /** `base` is a line that the change removed. */
  source: 'code' | 'base';
  path: string;
  line: number;
  /** With secrets masked. */
  text: string;
  added?: boolean;
  /** Lines before this one were left out. */
  gap?: boolean;
}

/** Code that the model is shown, and so may quote. */
export interface Excerpt {
  title: string;
  lines: ShownLine[];
  /** Lines after the last were left out. */
  cut?: boolean;
}

/** A scanner's live result on a changed symbol. */
export interface Warning {
  tool: string;
  rule: string;
  message: string;
  symbol: ChangedSymbol;
  /** The flagged line, and then the steps of its flow. */
  evidence: Evidence[];
}

/** Something that may or may not be true of the code: a claim, a symbol's silent assumption, or that a warning is idle. */
export interface Hypothesis {
  /** As the model is asked it. */
  task: string;
  /** Names it where it could not be judged. */
  label: string;
  statement?: Statement;
  warning?: Warning;
  /** The first is the one that it is mainly about. */
  symbols: ChangedSymbol[];
  excerpts: Excerpt[];
  /** It says that something is safe, so only a quoted guard confirms it. */
  safety: boolean;
  /** What its refutation raises. */
  rule: Rule;
  /** The entries that the rules left open, and that a verdict replaces. */
  open?: Judged[];
}

/** A hypothesis with a verdict. A refutation is not final until it has met the defence. */
export interface Assessment {
  hypothesis: Hypothesis;
  judged: Judged;
  /** The model suspects a flaw that reading could not settle. */
  suspected?: boolean;
}

export type Probe = NonNullable<Claim['probe']>;

/** What the steps of one inquiry share. */
export interface Inquiry {
  subject: ModelSubject;
  statements: Statement[];
  excerpts: Excerpts;
  /** The model was shown text that tells it what to conclude. */
  steered: boolean;
  /** How many more calls may be made one after another. */
  callsLeft: number;
  missed: Missed[];
  notices: string[];
}
