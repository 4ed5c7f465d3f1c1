import { memoize } from '../../../support/memoize.js';

const DECLARATION = new RegExp(
  [
    /^[ \t]*(async )?def test/, // Python, Minitest
    /^[ \t]*(await )?(test|it)(\.\w+)?[( ]["'`[]/, // JavaScript, RSpec
    /^func Test(?!Main\b)|^@test |^TEST(_[FP])?\(/, // Go, Bats, GoogleTest
    /^[ \t]*(#\[(\w+::)?test\b|@(Parameterized)?Test\b|\[(Fact|Theory|Test)\b)/, // Rust, Java, Kotlin, C#
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** About how many tests a file declares. */
export const declaredTests = (text: string): number => text.match(DECLARATION)?.length ?? 0;

/** Whether a reported case is the one that a note names, which may leave out its file or class. */
export const isCalled = (reported: string, wanted: string): boolean =>
  reported === wanted || ['.', '::', ' > '].some((separator) => reported.endsWith(separator + wanted));

/** Whether the text of some test files declares the case, going by the last word of its name. */
export function isDeclaredIn(text: string, name: string): boolean {
  const own = /^Test\w*(?=\/)/.exec(name)?.[0] ?? name.split('[')[0]!.split(/\W+/).findLast(Boolean);
  return own !== undefined && text.includes(own);
}

const TITLE = /(?:\b(?:test|it)[( ]|\)\()\s{0,20}["'`]([^"'`\n]{1,200})["'`]( ?\+)?/g;
/** @maxInput 200, cut by `TITLE`. */
const PLACEHOLDER = /[$#]\{[^}]*\}?|%[a-z#]|\$\w+/;
const MIN_PATTERN_LENGTH = 5;

/** The fixed words of each title that is filled in from a table, as in `refuses ${user}`. */
const patternsIn = memoize((text: string) =>
  [...text.matchAll(TITLE)].flatMap(([, title = '', joined]) => {
    const pieces = title.split(PLACEHOLDER).sort((a, b) => b.length - a.length);
    return (joined || pieces.length > 1) && pieces[0]!.length >= MIN_PATTERN_LENGTH ? pieces[0]! : [];
  }),
);

/** Whether the case may be a row of a table in the text. Its last word then comes from the table, wherever that is. */
export const isRowIn = (text: string, name: string): boolean => patternsIn(text).some((words) => name.includes(words));
