import type { Sentence } from '../../../record/prose/prose.js';
import type { Proposition } from '../types.js';
import type { Wording } from './wording.js';

export interface Context {
  sentence: Sentence;
  clause: Wording & { isOfOthers?: boolean };
  /** The clause before, in this sentence or the one before it. */
  previous?: Wording;
  /** The sentence's other clauses. */
  others: Wording[];
}

export type Found = Proposition | Proposition[] | undefined | false;

/** Finds one kind of proposition in a clause. */
export interface Reader {
  /** A test holds each reader to its example. */
  example: string;
  /** Groups of stems. A clause that lacks a stem of each is not read, so that few patterns are ever compiled. */
  cue: string[][];
  read: (context: Context) => Found;
  /** The words say more than the proposition, so the rules can refute them and never confirm them. */
  implied?: boolean;
}

/** The cue `add|creat test` asks for "add" or "creat", and for "test". `§` asks for a name, and `_` is a space. */
export const reader = (example: string, cue: string, read: Reader['read']): Reader => ({
  example,
  cue: cue.split(' ').map((stems) => stems.replaceAll('_', ' ').split('|')),
  read,
});

/** The name that "it" or a missing subject stands for. */
export const antecedent = ({ previous }: Context): string | undefined => previous?.name(previous.words);
