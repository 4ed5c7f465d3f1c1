import type { Sentence } from '../../../record/prose/prose.js';
import type { Proposition } from '../types.js';
import type { Wording } from './wording.js';

export interface Context {
  sentence: Sentence;
  clause: Wording;
  /** The clause before, in this sentence or the one before it. */
  previous?: Wording;
  /** The sentence's other clauses. */
  others: Wording[];
}

/** One way to word a proposition. */
export interface Phrase {
  pattern: RegExp;
  /** Gets the pattern's named groups. */
  read: (groups: Partial<Record<string, string>>, context: Context) => Proposition | Proposition[] | undefined | false;
  /** The words say more than the proposition, so the rules can refute them and never confirm them. */
  implied?: boolean;
}

/** The name that "it" or a missing subject stands for. */
export const antecedent = ({ previous }: Context): string | undefined => previous?.name(previous.words);
