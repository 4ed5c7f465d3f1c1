import type { Language } from '../languages/language.js';
import type { CodeSymbol } from '../types.js';

/** The symbol whose uses are searched for. */
export interface Target {
  symbol: CodeSymbol;
  language: Language;
  /** A constructor, which is called by its class's name. */
  constructs: boolean;
  /** Not defined in this commit. */
  isGhost: boolean;
  /** This commit's definitions with the same id. */
  overloads: CodeSymbol[];
  /** Other production code's definitions with the same short name. */
  namesakes: CodeSymbol[];
}

export type Certainty = 'certain' | 'possible' | undefined;
