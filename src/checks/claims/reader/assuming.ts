/** Quick tests that spare the readers most of a long log. They see raw text, and may only err on the side of yes. */

const OF_USES =
  /\b(unused|dead|unreferenced|orphan|(only|sole|single|one|nothing|nobody|never|no|not)\b.{0,40}\b(call|use[drs]|uses?\b|usage|invok|referenc|reach|import))|n't .{0,20}(call|use|referenc)|(called|used) .{0,60}\b(only|alone|else)\b/i;
const OF_A_CHECK =
  /valid|verif(?!y(ing)? (that|the|it|this))|saniti|escap|auth(?!or\b)|\bcheck(s|ed)?\b|\bcheck_|enforc|guard|protect|permission|requires?(_|[A-Z])|ensure_?[A-Z_]|middleware|decorator/i;
const OF_ELSEWHERE =
  /\b(already|upstream|beforehand|earlier|behind|callers?|call.?sites?|by the time|by then|redundant|duplicate|always|middleware|decorator|rout(es?|er)|(protected|guarded|covered) by|(every|all|each|both) (\w+ )?(path|request|endpoint|handler|entry)|before (we|it|this|calling|reaching|`)|no need)/i;

export const maySayWhoUses = (text: string): boolean => OF_USES.test(text);

export const maySayItIsChecked = (text: string): boolean =>
  text.split(/\n\s*[-*\d\n]/).some((paragraph) => OF_ELSEWHERE.test(paragraph) && OF_A_CHECK.test(paragraph));
