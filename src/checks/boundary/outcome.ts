import { outputLines } from '../../effects/runners/output.js';
import { readTestOutput } from '../../effects/runners/summaries.js';
import type { Line, Reading } from '../../effects/runners/types.js';
import type { BoundaryResult } from '../../report/schema.js';
import { mask } from '../../report/secrets.js';
import type { Execution } from '../../sandbox/types.js';
import { anyOf } from '../../support/any-of.js';
import { count } from '../../support/count.js';
import { isCalled } from './cases/declared.js';
import type { TestCase } from './cases/types.js';
import { because, named } from './cases/wording.js';

/** One run of a test command. */
export interface Observation extends Execution {
  cases: TestCase[];
  /** The cases come from a runner's report, which counts for more than what was printed. */
  reported?: boolean;
  /** In seconds. */
  timeout: number;
}

export interface Outcome extends Pick<BoundaryResult, 'status' | 'detail' | 'output' | 'flaky'> {
  cases: TestCase[];
  /** An `error` that is the code's doing, and so `broken`, if the same test holds on other code. */
  suspect?: boolean;
  /** It failed by an unexpected exception or for want of a service, not by an assertion. */
  crashed?: boolean;
  /** An `error` only because the command succeeded with no sign of a test. */
  silent?: boolean;
  /** An `error` only because the runner, which ran other cases, did not come to an expected one. */
  lacksCase?: boolean;
}

const OUTPUT_LENGTH = 6000;
const STACK_FRAME = /^(\[ERROR\])?\s+at \S/;
const MAX_FRAMES = 8;

/** The test does not fit the code, or its tools are missing: it says nothing about the invariant. */
const CANNOT_RUN = anyOf(
  /\b(ImportError|ModuleNotFoundError|NameError|SyntaxError|IndentationError|ReferenceError|LoadError|NoMethodError)\b|No module named /,
  /\b(NoClassDefFoundError|NoSuchMethodError|ClassNotFoundException|ERR_MODULE_NOT_FOUND|SkipTest)\b/,
  /AttributeError: (?!'(NoneType|int|float|bool|str|bytes|list|tuple|dict)')|unexpected keyword argument|positional arguments? but|required positional argument/,
  /Cannot find (module|package)|does not provide an export|is not a (function|constructor)|Failed to (load url|resolve import)/,
  /\[(build|setup) failed\]|could not compile|COMPILATION ERROR|Could not resolve dependencies|go\.mod file not found|\berror TS\d|(:\d+|\.java):\d+: (fatal )?error: /,
  /: (line )?\d+: \S+: (command )?not found$|Missing script|No rule to make target|ERROR: (file or directory )?not found|can't open file/,
  /^(\/bin\/)?(ba|da)?sh: .*(No such file|cannot open|Permission denied)|^bwrap: |^Could not find '|^error: no test target/,
);
const SERVICE_DOWN = anyOf(
  /[Cc]onnection ?[Rr]efused|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|[Nn]etwork is unreachable|ConnectException/,
  /[Cc](ould not|an't|annot) connect|connection to server .{0,200}failed|name resolution|no such host|fetch failed/,
);
const ASSERTION =
  /^[\w.]{0,80}Assertion(Error|Failed\w*)\b|^(assert |Failed: |Error: expect\(|Minitest::Assertion|RSpec::Expectations)/;
const EXCEPTION = /^[\w.]{1,200}(Error|Exception)\b/;

/** The end of a run's output, which is untrusted and may be huge. Masked first, since half a secret is not recognised. */
export function outputEnd(output: string): string {
  // A deep stack trace would crowd out the error above it.
  const lines = output.slice(-100 * OUTPUT_LENGTH).split('\n');
  let depth = 0;
  const kept = lines.filter((line) => (depth = STACK_FRAME.test(line) ? depth + 1 : 0) <= MAX_FRAMES);
  const text = mask(kept.join('\n').slice(-4 * OUTPUT_LENGTH)).trimEnd();
  return text.length > OUTPUT_LENGTH ? `…${text.slice(-OUTPUT_LENGTH)}` : text;
}

/** After `| tail` or `|| true` the status is 0, and a failed case's own line may be cut off. The summary is left. */
function endsInFailure(lines: Line[], { failure, success, tallies }: Reading): boolean {
  if (lines.at(-1)?.text === 'FAIL') return true;
  return tallies.some(({ failed }) => failed > 0) && lines.indexOf(failure!) > lines.indexOf(success!);
}

/**
 * What a run shows of one invariant. Each of `expected` must have passed. `isOwn` tells the invariant's cases from
 * others that the same command runs.
 */
export function judge(run: Observation, expected: string[], isOwn: (name: string) => boolean = () => true): Outcome {
  const lines = outputLines(run.output, '');
  const summary = readTestOutput(lines);
  const cases = run.cases.filter(({ name, outcome, witness }) => witness || outcome === 'unrun' || isOwn(name));
  const end = (status: Outcome['status'], detail: string, more?: Partial<Outcome>): Outcome => ({
    ...{ status, detail, cases, output: outputEnd(run.output) },
    ...more,
  });
  const having = (wanted: TestCase['outcome']) => cases.filter(({ outcome }) => outcome === wanted);
  const printed = (pattern: RegExp) => lines.find(({ text }) => pattern.test(text))?.raw;
  /** A runner that only prints its cases gives no message, so the whole output stands in for it. */
  const cause = ({ message }: Partial<TestCase>, pattern: RegExp) => {
    if (message === undefined) return printed(pattern);
    return !ASSERTION.test(message) && pattern.test(message.slice(0, 1000)) ? message : undefined;
  };

  const failed = having('failed');
  const proper = failed.find((test) => !cause(test, CANNOT_RUN) && !cause(test, SERVICE_DOWN));
  if (proper) {
    const crashed = EXCEPTION.test(proper.message ?? '') && !ASSERTION.test(proper.message!);
    return end('broken', `${named(proper)} failed${because(proper.message)}.`, { crashed });
  }
  if (run.timedOut) return end('error', `The test did not end within ${run.timeout} seconds.`);

  const stopped = failed[0] ?? having('unrun')[0];
  if (stopped) {
    const why = stopped.message ?? printed(CANNOT_RUN) ?? printed(SERVICE_DOWN);
    const suspect = failed.some((test) => !cause(test, CANNOT_RUN));
    return end('error', `${named(stopped)} ${suspect ? 'failed' : 'could not run'}${because(why)}.`, {
      suspect,
      crashed: true,
    });
  }
  const othersFailed = run.cases.some(({ outcome }) => outcome === 'failed');
  const onlyFails = summary.failure && !summary.success && cases.every(({ witness }) => witness);
  if (!othersFailed && (run.status !== 0 || onlyFails || (!run.reported && endsInFailure(lines, summary)))) {
    const obstacle = printed(CANNOT_RUN) ?? summary.empty?.raw;
    if (obstacle || run.status === 126 || run.status === 127) {
      return end('error', `The test could not run${because(obstacle ?? lines.at(-1)?.raw)}.`);
    }
    const down = printed(SERVICE_DOWN);
    const failure = down ? undefined : (summary.failures[0] ?? summary.failure?.raw ?? printed(ASSERTION));
    if (failure) return end('broken', `The test failed${because(failure)}.`);
    const ending = run.status === null ? 'was killed' : `exited with status ${run.status}`;
    const crash = down ?? printed(EXCEPTION);
    return end('error', `The test ${ending}${because(crash ?? lines.at(-1)?.raw)}.`, {
      suspect: true,
      crashed: Boolean(crash),
    });
  }

  const passed = having('passed');
  const skipped = expected.find((name) => having('skipped').some((test) => isCalled(test.name, name)));
  if (skipped) return end('error', `${named({ name: skipped })} was skipped.`);
  const missing = expected.find((name) => !passed.some((test) => isCalled(test.name, name)));
  if (missing && run.cases.some(({ outcome }) => outcome === 'passed')) {
    const lacksCase = run.cases.some(({ witness }) => !witness);
    return end('error', `The command ended, but its case ${named({ name: missing })} did not run.`, { lacksCase });
  }
  if (cases.length === 0)
    return end('error', 'The command succeeded, but nothing shows that a test case ran.', { silent: true });
  if (passed.length === 0) return end('error', 'Every test case was skipped.');
  const retried = passed.find((test) => test.retried);
  if (retried)
    return end('error', `${named(retried)} is flaky: it passed only when it was tried again.`, { flaky: true });
  const { length } = passed.filter(({ witness }) => !witness);
  return end('held', length === 0 ? 'The test ran to its end.' : `${count(length, 'test case')} passed.`);
}

/** A failure of unclear cause is the code's doing, given that the test holds on other code. A crash before any case is not. */
export function givenThatItHolds(failure: Outcome, holding: Outcome): Outcome {
  const neverStarted = failure.crashed && failure.cases.length === 0 && holding.cases.some(({ witness }) => !witness);
  return failure.suspect && !neverStarted ? { ...failure, status: 'broken' } : failure;
}
