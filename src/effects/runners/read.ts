import { memoize } from '../../support/memoize.js';
import type { Invocation } from '../types.js';
import {
  compilerError,
  CRASHED,
  MISSING_PROGRAM,
  NOT_STARTED,
  readDiagnostics,
  TASK_FAILED,
  TASK_PASSED,
} from './diagnostics.js';
import { outputLines } from './output.js';
import { intentOf, planScript, type Intent, type Planned } from './plan.js';
import { readTestOutput } from './summaries.js';
import { taskName } from './tasks.js';
import type { CheckKind, CheckRun, Checks, Line, Reading } from './types.js';

/** Most commands of a run are these, which spares them the tables. */
const NO_CHECKS = new Set('cat head tail grep rg sed awk ls find wc sort tee git gh mkdir rm cp mv sleep'.split(' '));
/** A shell's status for a program that it could not start. */
const NOT_FOUND = [126, 127];
/** Stopped by `timeout`, Ctrl-C, a closed pipe or a kill: the check itself gave no answer. */
const INTERRUPTED = [124, 130, 137, 141, 143];
const BUILD_TASK = /\b(build|package|install)$/;
/** These print a result for each package and no total, so a part of their output does not speak for the run. */
const NO_TOTAL = /^(go|cargo) test/;

/** The checks that one program ran. `status` is its own exit status, where the shell lets that be known. */
export type CheckReader = (invocation: Invocation, status?: number) => Checks | undefined;

/** A step's output, which is read once however many of its programs ask. */
interface Shown {
  command: string;
  lines: Line[];
  read: (check: CheckKind) => Reading;
}

/** Each is looked for in the whole output. Any more stay the opaque programs that they are. */
const MAX_CHECKS = 100;

export function checkReader(output: string, command = ''): CheckReader {
  let shown: Shown | undefined;
  const asked = new Set<Invocation>();
  return (invocation, status) => {
    const intent = NO_CHECKS.has(invocation.path) ? undefined : intentOf(invocation);
    const tool = intent?.task ? taskName(intent.task) : intent?.direct?.[0]?.tool;
    if (!intent || tool === undefined || asked.add(invocation).size > MAX_CHECKS) return undefined;
    let known: CheckRun[] | undefined;
    const runs = () => (known ??= checksOf(intent, (shown ??= show(output, command)), status, invocation.cwd));
    // Only its output tells whether a task with a name such as `ci` ran any.
    return intent.task?.checks.length === 0 && runs().length === 0 ? undefined : { tool, task: !intent.direct, runs };
  };
}

function show(output: string, command: string): Shown {
  const lines = outputLines(output, command);
  return { command, lines, read: memoize((check: CheckKind) => readOutput(check, lines)) };
}

function checksOf({ programs, direct, task }: Intent, shown: Shown, status: number | undefined, folder: string) {
  const { command, lines, read } = shown;
  const planned = direct ?? planScript(task!, lines, read('tests'));
  const interrupted = status !== undefined && INTERRUPTED.includes(status);
  const ending: Ending = {
    status: interrupted ? undefined : status,
    interrupted,
    alone: planned.filter(({ implied }) => !implied).length === 1,
    byTask: !direct,
    programs,
    lines,
  };
  const runs = planned.map((plan): CheckRun => {
    const { check, tool, paths, names, excluded, implied } = plan;
    const reading = read(check);
    const [result, line] = implied
      ? judgeImplied(planned[0]!, read(planned[0]!.check), ending, check === 'build' && BUILD_TASK.test(tool))
      : judge(plan, reading, ending);
    const isHidden = status === undefined && hidesResult(result, plan, reading, command);
    const failed = result === 'failed';
    return {
      task: !direct,
      check,
      result: isHidden ? 'unknown' : result,
      tool,
      paths,
      names,
      excluded,
      implied,
      summary: line?.raw,
      folder,
      tallies: reading.tallies,
      failures: failed ? reading.failures : [],
      mixed: failed && !ending.status && reading.success !== undefined,
    };
  });
  return runs.filter(({ implied, result }) => !implied || result !== 'unknown');
}

/** Whether a filter on the output can have dropped the lines that would change the result. */
function hidesResult(
  result: CheckRun['result'],
  { tool, paths }: Planned,
  { empty, success }: Reading,
  command: string,
) {
  if (!NO_TOTAL.test(tool) && !tool.startsWith('tsc')) return false;
  const filters =
    command
      .slice(0, 2000)
      .split(tool)[1]
      ?.split(/&&|;|\n/)[0] ?? '';
  // Silence is no pass when only the lines of one file were asked for.
  if (!NO_TOTAL.test(tool))
    return result === 'passed' && !success && /\| *e?grep (?!.{0,300}(error|-v))/i.test(filters);
  // Cargo ends with the doc tests, of which there are often none.
  if (result === 'empty') return /\| *tail/.test(filters) && / 0 filtered out/.test(empty?.text ?? '');
  const [, flags = '', wanted] = /\| *e?grep((?: -\w+)*) (.*)/.exec(filters) ?? [];
  const dropsFailures = wanted !== undefined && flags.includes('v') === /fail|result/i.test(wanted);
  const isCut = /\| *head +-(n *)?[1-5]\b/.test(filters) && paths.length !== 1;
  return result === 'passed' && (dropsFailures || isCut);
}

export const readOutput = (check: CheckKind, lines: Line[]) =>
  check === 'tests' ? readTestOutput(lines) : readDiagnostics(check, lines);

interface Ending {
  status?: number;
  interrupted: boolean;
  /** The program ran this check and no other, so its failure is this check's. */
  alone: boolean;
  /** A script's status may hide that of the runner inside it. */
  byTask: boolean;
  programs: string[];
  lines: Line[];
}

type Judgement = [CheckRun['result'], Line?];

function judge(
  { check, quiet, overheard }: Planned,
  { success, failure, empty, tallies }: Reading,
  ending: Ending,
): Judgement {
  const { status, interrupted, alone, byTask, programs, lines } = ending;
  const find = (pattern: RegExp) => lines.find(({ text }) => pattern.test(text));
  // With a runner's own status of 0, a failure in the output is another command's, or a test's expected noise.
  if (failure && (status !== 0 || (overheard && check !== 'tests') || (byTask && check === 'tests' && !success)))
    return ['failed', failure];
  if (empty && !interrupted) return ['empty', empty];
  const isNoise =
    tallies.length > 0 && tallies.every(({ failed }) => failed === 0) && /^FAILED:? [a-z]+ /.test(failure?.text ?? '');
  if (status === 0)
    return failure && !isNoise && byTask && check === 'tests' ? ['unknown', failure] : ['passed', success];
  if (interrupted) return ['unknown'];
  const taskFailed = byTask ? find(TASK_FAILED) : undefined;
  if (success) return alone && (status || taskFailed) ? ['unknown', success] : ['passed', success];
  const missing = lines.find(({ text }) => MISSING_PROGRAM.test(text) && programs.some((name) => isNamed(name, text)));
  const obstacle = missing ?? find(NOT_STARTED);
  if (obstacle || NOT_FOUND.includes(status ?? 0)) return ['not-started', obstacle];
  const broken = check === 'tests' ? (compilerError(lines) ?? find(CRASHED)) : undefined;
  if (broken) return ['failed', broken];
  if (status || taskFailed) return alone ? ['failed', taskFailed ?? lines.at(-1)] : ['unknown'];
  const taskPassed = byTask ? find(TASK_PASSED) : undefined;
  return taskPassed || (quiet && lines.every(({ text }) => /^[>$] /.test(text))) ? ['passed', taskPassed] : ['unknown'];
}

/**
 * Compiled tests that ran show that the code builds. Their failure shows the opposite only with a compiler's error,
 * or when a task that is itself the build fails and no test is seen to be the cause.
 */
function judgeImplied(main: Planned, reading: Reading, ending: Ending, isBuildTask: boolean): Judgement {
  const [result, line] = judge(main, reading, ending);
  if (result === 'passed') return [result, line];
  const unexplained = isBuildTask && !reading.failure ? line : undefined;
  const error = result === 'failed' ? (compilerError(ending.lines) ?? unexplained) : undefined;
  return error ? ['failed', error] : ['unknown'];
}

const isNamed = (program: string, text: string) => text.split(/[\s:'"`/]+/).includes(program);
