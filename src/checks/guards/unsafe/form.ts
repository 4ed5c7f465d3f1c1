/**
 * A protection that shows in how code is written. A match counts only where it begins in code, not in a string.
 *
 * - With `unsafe` alone, the form is wrong wherever it is new.
 * - With `safe` and `unsafe`, a unit must lose the one and gain the other.
 * - With `safe` and `still`, a unit must lose the one and keep the other.
 */
export interface Form {
  /** Follows the unit's name in a message. */
  harm: string;
  remedy: string;
  safe?: RegExp;
  unsafe?: RegExp;
  still?: RegExp;
  /** `unsafe` counts only on a line that replaces one much like it. */
  edited?: boolean;

  /** The unit must mention this for the form to matter. */
  about?: RegExp;
  /** The patterns are about the text of strings, such as SQL. */
  inStrings?: boolean;
}

/** An option, however the language writes one: `name=value`, `"name": value`, `name => value`, `.setName(value)`. A sentence that starts so is none. */
export const option = (names: string, values: string) =>
  new RegExp(
    `(?:["'](?=[^\\s"']{1,200}["']))?(?<![a-z_])(?:set_?)?(?:${names})["']?\\]?[ \\t]{0,20}(?:=>|:=|[=:(,])[ \\t]{0,20}["']?(?:${values})(?![\\w.(])`,
    'i',
  );

export const OFF = 'false|0|no|off';
export const ON = 'true|1|yes|on';

/** One pattern from several, which ignores case if any of them does. */
export const either = (...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join('|'), patterns.some(({ ignoreCase }) => ignoreCase) ? 'i' : '');
