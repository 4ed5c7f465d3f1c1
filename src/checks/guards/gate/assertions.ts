import { anyOf } from '../../../support/any-of.js';
import type { Unit } from '../read/units.js';
import { isSensitive } from '../vocabulary.js';
import { compact, likeness, missingFrom, namesIn, shared, wordsOf } from '../words.js';

export interface Assertion {
  text: string;
  index: number;
}

const ASSERTION =
  /(?:^|(?<=[{;] |=> ))[ \t]*(?:await |return |with |try |(?:self|this|\$this)(?:\.|->|::))?(?:(?:\w+\.)?(?:assert|refute|verify)\w*|(?:XCT|Collection|String)?Assert\w*|(?:EXPECT|ASSERT|REQUIRE|CHECK)(?:_\w+)?|#?expect\w*|require(?=\.)|pytest\.raises|is_expected|\.(?:andE|e)xpect|if(?= .{0,300}\{\s{0,40}t\.(?:Error|Fatal))|[\w.()]+(?=\.[sS]hould| should[A-Z]))\b/gm;
const MAX_LENGTH = 600;

/** It only stops a test whose set-up failed. */
const isRoutine = ({ text }: Assertion) => /^(if (.*; )?err != nil \{|require\.NoError|\.expect\("\w)/.test(text);

export const assertionsIn = (unit: Unit) => checksIn(unit).filter((it) => !isRoutine(it));

/** Each assertion, up to the end of the line on which its brackets close. */
function checksIn({ code, bare }: Unit): Assertion[] {
  return [...bare.matchAll(ASSERTION)].flatMap(({ 0: start, index: line }) => {
    const index = line + start.search(/\S/);
    let [end, depth] = [index, 0];
    for (
      ;
      end < bare.length &&
      end < index + MAX_LENGTH &&
      (depth > 0 || bare[end] !== ')') &&
      (depth > 0 || bare[end - 1] !== ';' || start.endsWith('if')) &&
      (depth > 0 || bare[end] !== '\n' || /^\n\s*\./.test(bare.slice(end, end + 40)));
      end++
    ) {
      depth += Number('(['.includes(bare[end]!)) - Number(')]'.includes(bare[end]!));
    }
    const text = code.slice(index, end).trim();
    return /^\w+,?$/.test(text) ? [] : { text, index };
  });
}

/** Assertions that almost any result satisfies. */
const VAGUE = anyOf(
  /\.(toBeDefined|toBeTruthy|not\.toBe(Null|Undefined)|toHaveBeenCalled|toThrow(Error)?|is(NotNull|NotEmpty|Present)|NotBeNull|assert_called|is_(ok|err|some))\(\)|expect\.anything\(/,
  /\b(assert_?(Is)?[nN]ot_?([nN]one|[nN]ull|[nN]il|Empty)|(Is)?NotN(ull|il)|NotEmpty|XCTAssertNotNil|refute_nil|assertIsInstance|isinstance|toBeInstanceOf)\b/,
  /\bis not None|\bbe_(truthy|present|a)\b|not_to be_nil|raises\(Exception\)|\(Exception\.class|raise_error$|^assert [\w.]+$|^assert\.(ok|Error)\((t, )?[\w.]+\)/,
);
/** Assertions that accept a range of results. */
const RANGED = anyOf(
  /\bin [([{]|\]\)\.toContain\(|\b(assertIn|assert_includes|toContain|toMatch|toMatchObject|objectContaining|[cC]ontains(String)?|isIn|anyOf|be_in|include)\b/,
  / (or|\|\||[<>]=?) |(Greater|Less)(Than)?|_[GL][TE]\(|\bbe [<>]|^assert .* != |assertNotEqual|\.not\.to(Be|Equal)\(/,
);
const ALWAYS =
  /^assert (True|1)\b|\bor True\b|\|\| true\b|\((true|1)\)(\.toBe\((true|1)\))?;?$|assertTrue\(True\)|>= 0\)?;?$|toBeGreaterThanOrEqual\(0\)/;
const MATCHER = /\b(assert\w*|expect|to[A-Z]\w*|self|should\w*|require|Assert\w*|Equal|is[A-Z]\w*|eq|if)\b/g;
const DENIED = /\b(40[13]|forbidden|unauthorized)\b|Status(Forbidden|Unauthorized)|is(Forbidden|Unauthorized)/i;
const GRANTED = /\b(20[014]|ok|success)\b|Status(OK|Created)|isOk/i;

const strength = (text: string) => {
  const code = text.replace(/(["'`]).*?\1/g, '""');
  return ALWAYS.test(code) ? 0 : VAGUE.test(code) ? 1 : RANGED.test(code) ? 2 : 3;
};
const subjectOf = (text: string) => wordsOf(text.replace(/(["'`]).*?\1|\b\d+\b/g, '').replace(MATCHER, ''));
const toleranceOf = (text: string) => {
  const [, absolute] = /\b(?:abs|rel|[ar]tol|delta|epsilon|accuracy|within) *[=:(] *([\d.e-]+)/.exec(text) ?? [];
  const [, digits] = /(?:places *= *|toBeCloseTo\(.{0,200}, {0,3})(\d+)/.exec(text) ?? [];
  return digits ? 10 ** -Number(digits) : Number(absolute);
};

const NEAR = 25;

const isLooser = (old: string, next: string) =>
  strength(next) < strength(old) ||
  toleranceOf(next) > toleranceOf(old) ||
  (DENIED.test(old) && !GRANTED.test(old) && GRANTED.test(next));

const WHOLE_VALUE = /^(?:if (\w+) != |assert (\w+) == |expect\((\w+)\)\.to(?:Strict)?Equal\()/;

/** An assertion that stays compares a whole value, and so implies one about a part of it. */
function isUnimplied(staying: Assertion[]) {
  const compared = new Set(staying.flatMap(({ text }) => WHOLE_VALUE.exec(text)?.slice(1).find(Boolean) ?? []));
  return ({ text }: Assertion) =>
    WHOLE_VALUE.test(text) || !namesIn(text.split(/[!=]=|\)\.to/)[0]!).some((it) => compared.has(it));
}

/** The assertions that a test lost for nothing, and those that it swapped for looser ones. */
export function compareAssertions(before: Unit, after: Unit) {
  const keyOf = ({ text }: Assertion) => compact(text);
  const [old, next] = [assertionsIn(before), assertionsIn(after)];
  const [lost, gained] = [missingFrom(old, next, keyOf), missingFrom(next, old, keyOf)];
  const subjects = gained.map(({ text }) => subjectOf(text));
  const loosened = lost.flatMap((was, at) => {
    const subject = subjectOf(was.text);
    // In a long test, an heir is looked for near the same place.
    const from = Math.max(0, Math.round((at * gained.length) / lost.length) - NEAR);
    const heirs = gained.slice(from, from + 2 * NEAR).filter(({ text }, offset) => {
      const own = subjects[from + offset]!;
      return (
        likeness(subject, own) >= 0.6 || (own.size > 0 && shared(subject, own) === own.size) || strength(text) === 0
      );
    });
    // More assertions than before check the same thing piece by piece.
    return heirs[0] && gained.length <= lost.length && heirs.every(({ text }) => isLooser(was.text, text))
      ? { was, now: heirs[0] }
      : [];
  });
  // To expect success in place of an error follows the code, unless the error kept someone out.
  const expectsSuccess =
    lost.some(({ text }) => text.includes('err == nil')) &&
    !isSensitive(before.symbol?.shortName ?? '') &&
    checksIn(after).filter(isRoutine).length > checksIn(before).filter(isRoutine).length;
  return { loosened, dropped: gained.length > 0 || expectsSuccess ? [] : lost.filter(isUnimplied(next)) };
}
