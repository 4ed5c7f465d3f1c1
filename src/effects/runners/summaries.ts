import { anyOf } from '../../support/any-of.js';
import { tableOf } from '../programs/table.js';
import type { Line, Reading, Tally } from './types.js';

/** Lines that count tests, in words that `tally` knows. */
const SUMMARY = anyOf(
  /^=* ?\d+ (tests? )?(passed|failed|passing|failing|pending|pass|fail|skipped|deselected|xfailed)(,| in \d| \(| =|$)/, // pytest, Mocha, Playwright, AVA, Bun
  /^=* ?(\d+ warnings?, )?\d+ errors? in [\d.]+ ?s/, // pytest, failing to collect
  /^Tests:? +\d+( (passed|failed|skipped|todo|total)|, Assertions)/, // Jest, Vitest, Pest, PHPUnit
  /^[#ℹ] (pass|fail|cancelled|skipped|PASS:|FAIL:|ERROR:) +\d+$/, // node:test, tap, Automake
  /^Tests: succeeded \d+, failed /, // ScalaTest
  /^(\d+ (doctests?|propert(y|ies)), ){1,2}\d+ tests?, \d+ failure/, // ExUnit
  /^(ok|FAILED) \| \d+ passed/, // Deno
  /^Ran \d+ tests? in /, // unittest
  /^DONE \d+ tests/, // gotestsum
  /^test result: /, // cargo
  /^Summary \[.*\] +\d+(\/\d+)? tests? run/, // nextest
  /^\d+ (examples?|specs?|runs?|[tT]ests?|scenarios?),? \(?\d+ (fail|Fail|assert|passed)/, // RSpec, Jasmine, Minitest, Bats, Unity
  /^Tests run: \d+, Failures: \d+, Errors: \d+(, Skipped: \d+)?(, Flakes: \d+)?$/, // Maven
  /^\d+ tests? completed, /, // Gradle
  /^((Passed|Failed)! +-|Test summary:|(SUCCESS|FAIL)! --) /, // dotnet, Ginkgo
  /^(Passed|Failed|Ok|Fail): +\d+$|^Timeout: {9,}\d+$/, // dotnet, Meson
  /^(Passed|Failed): Total \d+, /, // sbt
  /^OK \(\d+ tests?/, // PHPUnit, JUnit
  /^\[ +(PASSED|FAILED) +\] \d+ tests?/, // GoogleTest
  /^(\[doctest\] )?test cases: +\d+ \|/, // Catch2, doctest
  /^\d+% tests passed, /, // CTest
  /^\[ +\d+ tests (successful|failed) +\]$/, // JUnit's console
  /^\d+%: Checks: /, // Check
  /^Executed \d+ tests?, with /, // XCTest
  /^\S? ?Test run with \d+ tests? /, // Swift Testing
);

/** A project's own script. The code under test may print the same, so it counts only where no runner speaks. */
export const OWN_SUMMARY =
  /^(=+ )?((Test )?([Rr]esults?|[Ss]ummary)|RESULTS?|Total): +\d+ (tests?, \d+ )?(passed|failed)|^[Pp]assed: \d+,? +[Ff]ailed: \d/;

const SUCCESS = anyOf(
  /^ok\s+\S+\s+(\(cached\)|[\d.]+s)(?!.*no tests to run)/,
  /^(OK( \(.*\))?|PASS|ok \d+ .*|--- PASS: .*)$/,
  /^(All tests passed \(\d|\S? ?All specs passed!|Test Run Successful|\*\* TEST SUCCEEDED|congratulations :\))/,
  /^(Test Suites:|Test Files) +\d+ passed|^Result: PASS$|^[\d:]+ \+\d+( ~\d+)?: All tests passed!/,
  /Executed \d+ of \d+ .{0,80}SUCCESS|^Executed \d+ out of \d+ tests?: \d+ tests? pass(es)?\.$/,
);

/** Lines that name a test, file or package that failed. */
const FAILED_TEST = anyOf(
  /^(--- FAIL: |=== FAIL: |FAIL:?\s+\S|FAILED:? [^(|]|ERROR \S+\.py|ERROR: \w+ \(|not ok \d+\b(?!.*# TODO)|\(fail\) )/,
  /^(test \S+ \.\.\. FAILED|(?=\S*::)\S+ FAILED|(?=.* > )\S.* FAILED$|rspec \.\/\S+|Failed \S+ \[|\[ +FAILED +\] \D)/,
  /<<< (FAILURE|ERROR)!|^Test Case .* failed|^\d+ - \S+ \((Failed|SEGFAULT|Timeout)\)/,
);
/** These name a failure only in a run that is known to have one. */
const FAILURE_DETAIL = /^([●✕×✗✖✘] |\d+\) )\S/;

const FAILURE = anyOf(
  /^(FAIL|FAILURES!|ERRORS!|Test Run Failed\.|\*\* TEST FAILED \*\*|FAILED \(\w+=.*)$/,
  /^(Test Suites:|Test Files) +\d+ failed|^Errors +\d+ errors?$|^panic: test timed out/,
  /^(error: test failed|!+ Interrupted: \d+ error|ImportError while loading conftest|> Task \S*[tT]est FAILED)/,
  /^(error: (doctest failed|\d+ targets? failed)|Test Run Aborted|Result: FAIL$|> There were failing tests|✖ +\d+ of \d+ failed)/,
  /There are test failures\.$|^[\d:]+ \+\d+( ~\d+)? -\d+: Some tests failed|^Executed \d+ out of .{0,80} fails? |^\{.{0,80}"Action":"fail"/,
  /^(\S+\.py )?\.[.sx]{1,200}F[.sxFE]*( +\[ *\d+%\])?$|^\d+ failed$|^\[!\] Tests have failed/,
  /Executed \d+ of \d+ \(\d+ FAILED\)|Test run with .{0,80} failed after/,
);

const EMPTY = anyOf(
  /^=* ?no tests ran\b|^(No tests? (files |were )?(found|executed)|No test (is available|matches)|No examples found)/,
  /\[no (tests to run|test files)\]$|^testing: warning: no tests to run|^No tests to run|^NO TESTS RAN|^1\.\.0$|^None of the (selected )?packages has a "test" script/,
  /^Tests are skipped\.|^> Task :test (NO-SOURCE|SKIPPED)|^g?make: (.(tests?|check). is up to date|Nothing to be done for .(tests?|check).)/,
);

const MEANINGS = tableOf<keyof Tally | 'total'>({
  'pass passed passing succeeded successful ok': 'passed',
  'fail failed failing failure failures error errors cancelled timeout': 'failed',
  'skip skipped skips pending ignored todo xfailed incomplete': 'skipped',
  'total test tests run runs example examples spec specs checks': 'total',
});

function tally(text: string): Tally {
  const line = text
    .toLowerCase()
    .replace(/^\[ +(\w+) +\] (\d+).*/, '$2 $1')
    .replace(/^\d+% tests passed, (.*) out of (\d+)/, '$1, $2 total')
    .replace(/(?<!\d)(\d+) tests? (passed|successful|failed|skipped)/g, '$1 $2');
  const labelFirst = /^[#ℹ]|[a-z]: +\d+(,|\.?$)|^tests: succeeded|^\w+: total \d/.test(line);
  const pairs = labelFirst ? /\b([a-z]+):? +(\d+)/g : /\b(\d+) ([a-z]+)/g;
  const counts = { passed: 0, failed: 0, skipped: 0, total: 0 };
  for (let pair; (pair = pairs.exec(line));) {
    const meaning = MEANINGS.get(pair[labelFirst ? 1 : 2]!);
    if (meaning) counts[meaning] += Number(pair[labelFirst ? 2 : 1]);
  }
  const { passed, failed, skipped, total } = counts;
  return { passed: passed || Math.max(0, total - failed - skipped), failed, skipped };
}

/** Bare TAP, as Bats prints it, has a plan and no summary. */
function tapPlan(lines: Line[], failures: Line[]): Tally[] {
  const total = Number(lines.find(({ text }) => /^1\.\.[1-9]\d*$/.test(text))?.text.slice('1..'.length));
  return total && failures.length === 0 ? [{ passed: total, failed: 0, skipped: 0 }] : [];
}

const MAX_FAILURES = 20;

/** Reads the output of any test runner. One table serves all, since a script does not say which runner it starts. */
export function readTestOutput(lines: Line[]): Reading {
  const matching = (pattern: RegExp) => lines.filter(({ text }) => pattern.test(text));
  const known = matching(SUMMARY);
  const isOwn = known.length === 0 && !lines.some(({ text }) => /^ok\s/.test(text));
  // XCTest repeats its count for each enclosing suite.
  const summaries = (isOwn ? matching(OWN_SUMMARY).filter(({ text }) => !/expected|known/i.test(text)) : known)
    .filter(({ text }, at, all) => !(text.startsWith('Executed') && all[at + 1]?.text.startsWith('Executed')))
    .map((line) => ({ line, ...tally(line.text) }));
  // Beside a clean summary, "FAILED to connect" is a test's noise.
  const isClean = summaries.length > 0 && summaries.every(({ failed }) => failed === 0);
  const named = matching(FAILED_TEST).filter(({ text }) => !(isClean && /^FAILED:? [a-z]+ /.test(text)));
  // A runner that retries prints failures that its summary then overrules.
  const retried = named.length > 0 && lines.some(({ text }) => /\b\d+ (flaky|rerun)\b|Flakes: \d/.test(text));
  const failure =
    summaries.findLast(({ failed }) => failed > 0)?.line ?? (retried ? undefined : named[0]) ?? matching(FAILURE)[0];
  const counted = summaries.findLast(({ passed, failed }) => passed > 0 && failed === 0)?.line;
  // A bare `OK` or `PASS` also ends a run of no tests, and is what people echo.
  const success = counted ?? matching(SUCCESS).findLast(({ text }) => !/^(OK|PASS)\b/.test(text));
  return {
    failure,
    success,
    empty: success || failure ? undefined : (matching(EMPTY).at(-1) ?? summaries[0]?.line),
    tallies:
      summaries.length > 0
        ? summaries.map(({ passed, failed, skipped }) => ({ passed, failed, skipped }))
        : tapPlan(lines, named),
    failures: failure ? [...named, ...matching(FAILURE_DETAIL)].slice(0, MAX_FAILURES).map(({ raw }) => raw) : [],
  };
}
