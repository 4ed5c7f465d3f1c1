import type { Sentence } from '../../../../record/prose/prose.js';
import type { Proposition } from '../../types.js';
import type { Pattern } from '../pattern.js';
import type { Wording } from '../wording.js';

export interface Context {
  sentence: Sentence;
  clause: Wording;
  /** The clause before, in this sentence or the one before it. */
  previous?: Wording;
  /** The sentence's other clauses. */
  others: Wording[];
}

/** Gets the pattern's named groups, and may still turn the match down. */
export type Read = (
  groups: Partial<Record<string, string>>,
  context: Context,
) => Proposition | Proposition[] | undefined | false;

/** One way to word a proposition. */
export interface Phrase {
  /** A test holds each pattern to its example. */
  example: string;
  /** Groups of stems, one of each of which every match has. A clause without them never has the pattern compiled. */
  cue: string[][];
  pattern: Pattern;
  read: Read;
  /** The words say more than the proposition, so the rules can refute them and never confirm them. */
  implied?: boolean;
}

/** The cue `add|creat test` asks for "add" or "creat", and for "test". */
export const phrase = (example: string, cue: string, pattern: Pattern, read: Read): Phrase => ({
  example,
  cue: cue.split(' ').map((stems) => stems.split('|')),
  pattern,
  read,
});
export const implying = (...parts: Parameters<typeof phrase>): Phrase => ({ ...phrase(...parts), implied: true });

/** The name that "it" or a missing subject stands for. */
export const antecedent = ({ previous }: Context): string | undefined => previous?.name(previous.words);
