import { anyOf } from '../../../support/any-of.js';
import type { Kept } from '../read/pairs.js';
import type { Unit } from '../read/units.js';

/** The marks of each framework, and a test that returns at once. */
const SKIP = new RegExp(
  anyOf(
    /\b(pytest\.(mark\.)?(skip|skipif|xfail)|unittest\.(skip\w*|expectedFailure)|self\.skipTest)\b|@skip\w*/,
    /\b((it|test|describe|context|suite)\.(skip|todo|fixme|failing|fails|skipIf)|x(it|test|describe|context|specify)|this\.skip)\b|\bskip: *(true|["'])/,
    /\b[tb]\.Skip(f|Now)?\(|@([\w.]{1,80}\.)?(Disabled|Ignore)\b|\benabled *= *false(?=\))|#\[ignore\b|\bSkip *= *"|\[([\w.]{1,80}\.)?Ignore\b|\bAssert\.(Ignore|Inconclusive)\(/,
    /\bmarkTest(Skipped|Incomplete)\(|->skip\(|\b(GTEST_SKIP|XCTSkip|XCTExpectFailure)\b|\bDISABLED_\w|\.disabled\(|^[ \t]*(skip|pending)\b(?! *[=.:])|\bassume(True\(false|False\(true)/,
    /(\b(def test\w+\(.{0,200}:|func Test\w+\(.{0,200}\{|(it|test)\(.{0,200}=> \{)\r?\n)[ \t]*return;?\r?$/,
  ).source,
  'gm',
);
const FOCUS = /\b(it|test|describe|context)\.only\b|^[ \t]*f(it|describe)[( ]/gm;
/** A test that cannot run on some systems still runs on the others. */
const ENVIRONMENT =
  /platform|GOOS|GOARCH|os\.name|win(32|dows)|darwin|macos|linux|version|LookPath|which\(|installed|available|docker|support|Short\(\)|Get[e]?uid|cfg\(/i;

const marks = ({ bare, code }: Unit, pattern: RegExp) =>
  [...bare.matchAll(pattern)]
    .map(({ 0: text, index }) => index + text.search(/\S/))
    .filter((index) => {
      const around = code.slice(Math.max(0, code.lastIndexOf('\n', code.lastIndexOf('\n', index) - 1)), index + 120);
      return !(/if|unless/i.test(around) && ENVIRONMENT.test(around));
    });

/** Where tests are blocks of the top level, and no symbols, a new test's own skip would seem to be the file's. */
function isInNewBlock(index: number, { before, after }: Pick<Kept, 'before' | 'after'>): boolean {
  if (after.symbol) return false;
  const lines = after.code.slice(0, index + 1).split('\n');
  const opening = lines.findLast((line) => /^\S/.test(line));
  return !!opening && opening !== lines.at(-1) && !before.code.includes(opening.trim());
}

/** Where a test or a group of tests gained a mark that keeps tests from running. */
export function newSkip({ before, after }: Kept): { index: number; focuses: boolean } | undefined {
  for (const pattern of [SKIP, FOCUS]) {
    const [old, next] = [
      marks(before, pattern),
      marks(after, pattern).filter((at) => !isInNewBlock(at, { before, after })),
    ];
    const index = next.find((at) => !before.code.includes(after.cite(at, 'code').quote)) ?? next[0];
    if (next.length > old.length) return { index: index!, focuses: pattern === FOCUS };
  }
  return undefined;
}
