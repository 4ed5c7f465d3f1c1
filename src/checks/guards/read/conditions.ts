import { compact, wordsOf } from '../words.js';

/** One test in a condition. `a >= b` is kept as not `a < b`, and `a == null` as not `a`. */
export interface Term {
  operator: '' | '==' | '<' | 'in';
  left: string;
  right: string;
  negated: boolean;
  /** Equal for two terms that test the same thing, in either sense. */
  key: string;
  /** As written. */
  text: string;
  words: Set<string>;
}

/** A condition as the cases in which it holds: any one case, with all of its terms. */
export type Cases = Term[][];

/** The expression that a variable was last given. */
export type Lookup = (name: string) => string | undefined;

/** @maxInput 2000, cut in `casesOf`. */
const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|is not\b|not in\b|[\p{L}\d_$@]+(?:\?(?!\.))?|-(?:eq|ne|[lg][te]|[zn])\b|[=!]==?|[<>]=|&&|\|\||->|=>|<<|>>|\S/gu;
const MAX_CASES = 32;
const MAX_DEPTH = 12;
const MAX_LENGTH = 2000;

interface Token {
  text: string;
  index: number;
  depth: number;
}

/** Each comparison as an operator, whether its sides swap, and whether it is negated. */
const COMPARISONS = new Map<string, [Term['operator'], boolean, boolean]>(
  (
    [
      ['== === is -eq', '==', false, false],
      ['!= !== is_not -ne', '==', false, true],
      ['< -lt', '<', false, false],
      ['> -gt', '<', true, false],
      ['>= -ge', '<', false, true],
      ['<= -le', '<', true, true],
      ['in', 'in', false, false],
      ['not_in', 'in', false, true],
    ] as const
  ).flatMap(([spellings, ...meaning]) => spellings.split(' ').map((it) => [it.replace('_', ' '), meaning] as const)),
);
const NOTHING = /^(null|nil|None|NULL|nullptr|undefined|false|False)$/;
/** @maxInput 2000, cut in `casesOf`. */
const MEMBERSHIP = /^(.+)\.(?:includes|include\?|[cC]ontains|has)\((.+)\)$/;
/** @maxInput 2000, cut in `casesOf`. */
const EQUALITY = /^(.+)\.[eE]quals\((.+)\)$/;

/** Reads a condition in any of the languages: they spell `and`, `or`, `not` and comparisons much alike. */
export function casesOf(condition: string, negated: boolean, lookup?: Lookup): Cases {
  const source = condition.slice(0, MAX_LENGTH);
  let depth = 0;
  const all = [...source.matchAll(TOKEN)].map(({ 0: text, index }): Token => {
    if (')]}'.includes(text)) depth--;
    return { text, index, depth: '([{'.includes(text) ? depth++ : depth };
  });
  const textOf = (tokens: Token[]) =>
    source.slice(tokens[0]?.index, (tokens.at(-1)?.index ?? 0) + (tokens.at(-1)?.text.length ?? 0));

  function read(tokens: Token[], negated: boolean, nesting: number): Cases {
    const [first, last] = [tokens[0], tokens.at(-1)];
    if (!first || !last) return [];
    const top = tokens.filter(({ depth }) => depth === first.depth);
    const text = textOf(tokens);
    if (nesting > MAX_DEPTH) return [[term('', text, '', negated, text)]];
    for (const [separator, isOr] of [
      [/^(\|\||or)$/, true],
      [/^(&&|and|,)$/, false],
    ] as const) {
      const parts = splitAt(
        tokens,
        top.filter((it) => separator.test(it.text)),
      );
      if (parts.length === 1) continue;
      const each = parts.map((part) => read(part, negated, nesting + 1));
      return isOr !== negated ? each.flat() : each.reduce(both);
    }
    const comparisons = top.filter((it) => COMPARISONS.has(it.text));
    if (/^(not|-z)$/.test(first.text) || (first.text === '!' && comparisons.length === 0))
      return read(tokens.slice(1), !negated, nesting + 1);
    if (/^(await|-n)$/.test(first.text)) return read(tokens.slice(1), negated, nesting + 1);
    if (top.length === 2 && /^[([]$/.test(first.text) && top[1] === last)
      return read(tokens.slice(1, -1), negated, nesting + 1);
    const sides = splitAt(tokens, comparisons).map(textOf);
    const each = comparisons.map((it, at) => [[compare(sides[at]!, it.text, sides[at + 1]!, negated, text)]]);
    if (each.length > 0) return negated ? each.flat() : each.reduce(both);
    const meaning = tokens.length === 1 ? lookup?.(text) : undefined;
    if (meaning) return casesOf(meaning, negated);
    const [member, equal] = [MEMBERSHIP.exec(text), EQUALITY.exec(text)];
    if (member) return [[term('in', member[2]!, member[1]!, negated, text)]];
    return [[equal ? compare(equal[1]!, '==', equal[2]!, negated, text) : term('', text, '', negated, text)]];
  }
  return read(all, negated, 0).slice(0, MAX_CASES);
}

function splitAt(tokens: Token[], separators: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token === separators[parts.length - 1]) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

const both = (one: Cases, other: Cases): Cases =>
  one.flatMap((a) => other.map((b) => [...a, ...b])).slice(0, MAX_CASES);

function compare(left: string, spelling: string, right: string, negated: boolean, text: string): Term {
  const [operator, swap, not] = COMPARISONS.get(spelling)!;
  const sense = negated !== not;
  if (operator !== '==')
    return swap ? term(operator, right, left, sense, text) : term(operator, left, right, sense, text);
  for (const [value, other] of [
    [left, right],
    [right, left],
  ] as const) {
    if (NOTHING.test(other)) return term('', value, '', !sense, text);
    if (/^true$/i.test(other)) return term('', value, '', sense, text);
  }
  return compact(left) < compact(right) ? term('==', left, right, sense, text) : term('==', right, left, sense, text);
}

function term(operator: Term['operator'], one: string, other: string, negated: boolean, text: string): Term {
  const [left, right] = [one, other].map((side) => compact(side).replace(/[?&!]\./g, '.')) as [string, string];
  return {
    operator,
    left,
    right,
    negated,
    key: `${left} ${operator} ${right}`,
    text,
    words: wordsOf(`${one} ${other}`),
  };
}

export const has = (terms: Term[], { key, negated }: Term) =>
  terms.some((it) => it.key === key && it.negated === negated);
