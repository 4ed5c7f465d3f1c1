import type { Rule } from '../../report/rule.js';
import type { Claim, Evidence, IndependentRun, Place } from '../../report/schema.js';

export interface Passed {
  type: 'passed';
  check: IndependentRun['kind'];
  /** `all` says so outright, `some` names a part, and `unstated` is a plain "tests pass". */
  scope: 'all' | 'some' | 'unstated';
  /** The files, packages or test names of that part. */
  targets: string[];
  /** The command, where the claim gives one. */
  command?: string;
  count?: number;
  /** "Everything passes" says so of the checks that were run, and names none. */
  ifRun?: boolean;
}

/** What a sentence asserts, in the small vocabulary that code can decide. Names are as the agent wrote them. */
export type Proposition =
  | Passed
  /** `within` is the file or function. `as` tells "the `x` helper" from "the `x` call". */
  | { type: 'added' | 'removed'; name: string; within?: string; as?: 'definition' | 'use' }
  | { type: 'changed'; name: string; addsCheck?: boolean }
  | { type: 'moved'; name: string; to: string }
  | { type: 'untouched'; name: string }
  | { type: 'renamed'; from: string; to: string; everywhere?: boolean }
  | { type: 'testsAdded'; target?: string; count?: number; within?: string }
  | { type: 'testsUntouched' }
  | { type: 'callersUpdated'; symbol?: string }
  | { type: 'docsOnly' }
  /** `orConfig` is the weaker "no production code changed". */
  | { type: 'testsOnly'; orConfig?: boolean }
  | { type: 'noNewDependencies'; runtimeOnly?: boolean }
  /** `of` narrows it to some names. `loosely` is "no breaking changes", which an application may say of its users. */
  | { type: 'apiUnchanged'; of?: string[]; loosely?: boolean }
  | { type: 'onlyTouches'; targets: string[] }
  | { type: 'cleanedUp'; what: 'debug-output' | 'dead-code' | 'leftovers'; targets: string[] }
  /**
   * The code tells the part of `names` that the grammar does not. `loosely` worded, it counts only where the change took
   * a check out.
   */
  | { type: 'guardedBy'; symbol?: string; guard?: string; names?: string[]; loosely?: boolean }
  | { type: 'onlyCalledFrom'; symbol?: string; callers: string[] }
  | { type: 'unused'; symbol: string };

export type PropositionOf<Type extends Proposition['type']> = Proposition & { type: Type };

/** One sentence, bullet or ticked box of the agent's. */
export interface Statement {
  /** A literal part of its source. */
  text: string;
  /** The whole sentence, where `text` is one clause of it. */
  sentence?: string;
  origin: NonNullable<Claim['origin']>;
  /** `final` is the agent's closing message; `prose` and `reasoning` come earlier in the log. */
  voice: 'description' | 'commit' | 'final' | 'prose' | 'reasoning';
  /** The ids of the changed symbols that it is about, likeliest first. */
  symbols: string[];
}

/** Whether it was said midway through the work, of which only assumptions count. */
export const isAside = ({ voice }: Pick<Statement, 'voice'>): boolean => voice === 'prose' || voice === 'reasoning';

export interface Decision extends Pick<Claim, 'verdict' | 'reason'> {
  evidence: Evidence[];
  /** The finding to raise. Every refutation has one, and an `unverified` claim may. */
  rule?: Rule;
  remedy?: string;
  route?: Place[];
  /** The id of the symbol that the decision is about. */
  symbol?: string;
}

/** A statement on its way to the report. Without a proposition it is about behaviour, which only the model can judge. */
export interface Judged extends Partial<Pick<Claim, 'plan' | 'inputBoundary' | 'suspectedFlaw' | 'probe'>> {
  /** Stands for the text in the claim's id, where the text is the model's and may differ from push to push. */
  key?: string;
  /** A silent assumption, which the model put into words, has no origin or voice. */
  statement: Statement | Pick<Statement, 'text' | 'symbols'>;
  proposition?: Proposition;
  kind: Claim['kind'];
  by: Claim['by'];
  decision: Decision;
}
