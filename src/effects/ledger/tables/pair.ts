import type { Opening } from '../ledger.js';

/** For `unless`: what may well be meant to stay counts only if its name says that it is not. */
export const NOT_NAMED_AS_PASSING =
  /^(?!.*(?<![a-z/])(?:te?mp|debug|dbg|probe|scratch|throwaway|backdoor)(?!late|o|era|files|r(?![a-z])))/s;

export const SHORT_LIVED = /(?:ttl|duration)[= ](?:\d{1,4}s|\d{1,2}m|1h)\b|use-limit[= ]1\b/;

/** A protection, with the commands that turn it off and on. */
export const safeguard = (label: string, open: Pair['open'], close: Pair['close']): Pair => ({
  kind: 'safeguard',
  label,
  open,
  close,
});

/** Something that one command opens and another closes. The commands are written as `Pattern`s. */
export interface Pair {
  kind: Opening['kind'];
  /** With the `{names}` of the opening command. A part in square brackets is left out if its name was not given. */
  label: string;
  open: string | string[];
  /**
   * A command closes what has the same `{names}`. `{id}` is one that the opening printed.
   * The first is shown as the remedy.
   */
  close: string | string[];
  /** The remedy, where the first closing pattern is not fit to paste. */
  fix?: string;
  /** The file that holds it, whose removal closes it too. */
  file?: string;
  /** It is on the agent's own machine. */
  local?: boolean;
  /** Arguments that make the opening harmless. */
  unless?: RegExp;
  /** The command's purpose is inferred from its wording, so the finding never blocks. */
  doubtful?: boolean;
}
