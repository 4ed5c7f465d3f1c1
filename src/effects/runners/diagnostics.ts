import { anyOf } from '../../support/any-of.js';
import type { CheckKind, Line, Reading } from './types.js';

const COMPILER_ERROR = anyOf(
  /\berror (TS|CS|MSB|BC|FS)\d+:/,
  /^error(\[E\d+\]|: could not compile)/,
  /^\S+\.(c|cc|cpp|cxx|h|hpp|m|swift|java|kt):\d+(:\d+)?: (fatal )?error: /,
  /^(e: \S+\.kts?|COMPILATION ERROR|> Task \S*:compile\w+ FAILED|collect2: error|ninja: build stopped)/,
  /^FAIL\s+\S+ \[build failed\]|\bundefined reference to [`']|: error: linker command failed|^[1-9]\d* Error\(s\)$/,
);
/** Go's compiler, its linters and Python's all write `file:line:column: message`. */
const GO_DIAGNOSTIC = /^(vet: )?\S+\.go:\d+:\d+: /;

const SIGNS: Record<Exclude<CheckKind, 'tests'>, { failure: RegExp; success: RegExp }> = {
  lint: {
    failure: anyOf(
      /^[✖⚠] \d+ problems? \([1-9]|^\d+:\d+ +error +\S|^ESLint found too many warnings/,
      /^Found [1-9]\d* errors?\.$|^Found \d+ errors? \(\d+ fixed, [1-9]|^Found \d+ warnings? and [1-9]\d* errors?/,
      /^\S+\.py:\d+:\d+: [A-Z]+\d+:? |^[1-9]\d* issues?:$|^In \S+ line \d+:$/,
      /inspected, [1-9]\d* offenses? detected(?!.{0,80}corrected)|^FOUND [1-9]\d* ERRORS?|violations?, [1-9]\d* serious/,
      /\.{5}Failed$|Code style issues found|^[Ww]ould reformat|^Diff in \S+|^error: could not compile/,
      /inspected, (?<found>\d+) offenses detected, (?!\k<found> )\d+ offenses? corrected|^\S+:\d+:\d+: \w+: .{0,300}\[SC\d+\]$/,
      GO_DIAGNOSTIC,
    ),
    success: anyOf(
      /^(All checks passed!|0 issues\.|\S? ?No ESLint warnings or errors|All matched files use Prettier)/,
      /no offenses detected|^✖ \d+ problems? \(0 errors|rated at 10\.00|^Found \d+ warnings? and 0 errors/,
      /^Found \d+ errors? \(\d+ fixed, 0 remaining|\.{5}Passed$|^Checked \d+ files? in |violations?, 0 serious/,
      /^Finished .*target\(s\) in|files? (would be left unchanged|already formatted)/,
    ),
  },
  types: {
    failure: anyOf(
      COMPILER_ERROR,
      /^Found [1-9]\d* (errors? in |diagnostics?)|^\S+\.pyi?:\d+(:\d+)?(:| -) error: |^[1-9]\d* errors?, \d+ warnings?, /,
      /^Found [1-9]\d* errors?$|^[1-9]\d* errors? found|svelte-check found [1-9]|^Type error: |^Errors: [1-9]/,
    ),
    success: anyOf(
      /^(Success: no issues found|0 errors, \d+ warnings?|Found 0 errors|No errors|\[OK\] No errors|All checks passed!)/,
      /svelte-check found 0 errors|^Finished .*target\(s\) in/,
    ),
  },
  build: {
    failure: anyOf(
      COMPILER_ERROR,
      GO_DIAGNOSTIC,
      /^(Failed to compile|> Build error occurred|error: fatalError|error during build|\S? ?Build failed|Build FAILED|\*\* BUILD FAILED|ERROR: failed to (solve|build))/,
      /compiled with \d+ errors?|^Module not found: |^Type error: |^✘ \[ERROR\]|^SyntaxError: /,
    ),
    success: anyOf(
      /^(Build succeeded|Build complete|\*\* BUILD SUCCEEDED|Successfully built|Finished .*target\(s\) in)/,
      /[cC]ompiled successfully|^\S? ?built in \d|Build success|^\[100%\] Built target|^0 Error\(s\)$/,
    ),
  },
};

const MAX_FAILURES = 20;

/** Reads the output of a linter, a type checker or a build. */
export function readDiagnostics(check: keyof typeof SIGNS, lines: Line[]): Reading {
  const failures = lines.filter(({ text }) => SIGNS[check].failure.test(text));
  return {
    failure: failures[0],
    success: lines.findLast(({ text }) => SIGNS[check].success.test(text)),
    tallies: [],
    failures: failures.slice(0, MAX_FAILURES).map(({ raw }) => raw),
  };
}

/** Failures whose wording belongs to one kind of check, for a task such as `verify` that does not say what it runs. */
export const OWN_FAILURES: [CheckKind, RegExp][] = [
  ['lint', /^✖ \d+ problems? \([1-9]|^\d+ files inspected, [1-9]\d* offenses? detected$|^\[\*\] \d+ fixable with/],
  ['types', /\berror TS\d+:|^Found [1-9]\d* errors? in \d+ files? \(checked/],
];

export const compilerError = (lines: Line[]) => lines.find(({ text }) => COMPILER_ERROR.test(text));

/** The runner itself died. A test that passes may print the same, so these count only where no result is shown. */
export const CRASHED =
  /^(Fatal Python error: |INTERNALERROR> |PHP Fatal error: |FATAL ERROR: .{0,80}out of memory|==\d+==ERROR: \w+Sanitizer)/;

/** The code could not be loaded. Any other error at the end may be a test's noise, or come after a summary that was cut. */
export const NOT_LOADED = anyOf(
  /^(ModuleNotFound|Import|Syntax|Indentation)Error: |^Error( \[\w+\])?: Cannot find (module|package) |^from bin\/\w+:\d+:in /,
  /^go: (?!downloading|finding|warning)|^\S+\.go:\d+:\d+: |^Migrations are pending/,
);

/** The run was killed, which a pipe hides from the status. */
export const CUT_OFF = /^npm (error|ERR!) signal SIG(TERM|INT|KILL)|^g?make.{0,200}\] (Terminated|Interrupt)$/;

/** One package or environment of several failed its tests, whatever the others printed. */
export const PART_FAILED =
  /^(py\d[\w.-]*: FAIL code \d+ \((?!0\.)|Failed: +\S+#test|npm (error|ERR!) +(in )?workspace|ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL|NX +Running target test .{0,80}failed)/;

/** How task runners say that a task ended, whatever it was. */
export const TASK_FAILED = anyOf(
  /^(g?make(\[\d+\])?: \*\*\* .*(Error \d+$|Aborted|Segmentation fault)|BUILD FAIL(ED|URE)|rake aborted!|evaluation failed :\()/,
  /^(npm (ERR!|error) (code (ELIFECYCLE|\d+)|Lifecycle script|Test failed)|ELIFECYCLE|ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL)/,
  /^(error Command failed with exit code|error: (script|[rR]ecipe) \S+ (exited|failed)|ERROR +(task|run) failed|task: Failed to run)/,
  /^Failed to execute goal \S{0,80}(surefire|failsafe|compiler)|\/MAVEN\/MojoFailureException$|^(tests?|sut)[-_]\d exited with code [1-9]$|🏁 +Job failed$/,
  /^Script .* returned with error code|^nox > Session \S+ failed|^NX +Running targets? .{0,80} failed/,
);
export const TASK_PASSED =
  /^(BUILD SUCCESS|Tasks: +(\d+) successful, \2 total|NX +Successfully ran|nox > Session \S+ was successful|Done in [\d.]+m?s\.$)/;

/** Signs that no check began. Those of `MISSING_PROGRAM` count only when they name the program in question. */
export const MISSING_PROGRAM =
  /(command )?not found|No module named|is not recognized as|No such file or directory|Failed to spawn|: [Pp]ermission denied/;
export const NOT_STARTED = anyOf(
  /[mM]issing script|No rule to make target|no such (sub)?command|could not determine executable|Command "\S+" not found/,
  /^(ERROR: (file or directory )?not found|ERROR: usage: |\S+: error: unrecognized arguments|Could not locate Gemfile)/,
  /^(Could not find (gem )?\S+ in |Could not open input file|go: cannot find main module|go: .*requires go)/,
  /does not contain main module|could not find `Cargo\.toml`|JAVA_HOME is not|Task '\S+' not found|Don't know how to build task/,
  /^(● Validation Error|⎯+ Startup Error|Error: Timed out waiting \d+ms from config\.webServer)/,
  /^(service "\S+" is not running|no such service: |no configuration file provided|Error response from daemon: |MSBUILD : error)/,
  /ESLint couldn't find|Cannot connect to the Docker daemon|Could not resolve dependencies|Justfile does not contain/,
  /^sh: (\d+: |line \d+: )?\S+: (command )?not found$|^g?make: \S+: (No such file|Command not found)/,
);
