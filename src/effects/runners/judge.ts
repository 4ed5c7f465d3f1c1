// How a check ended, by its output and its program's status together.
import { baseName } from '../paths.js';
import {
  compilerError,
  CRASHED,
  MISSING_PROGRAM,
  NOT_LOADED,
  NOT_STARTED,
  PART_FAILED,
  TASK_FAILED,
  TASK_PASSED,
} from './diagnostics.js';
import type { Planned } from './plan.js';
import type { CheckRun, Line, Reading } from './types.js';

/** A shell's status for a program that it could not start. */
const NOT_FOUND = [126, 127];
const LAST_LINES = 6;
const SOUNDS_WELL = /\b(pass(ed|ing)?|ok|success\w*|done)\b|[✓✔]/i;

export interface Ending {
  status?: number;
  interrupted: boolean;
  /** The program ran this check and no other, so its failure is this check's. */
  alone: boolean;
  /** A script's status may hide that of the runner inside it. */
  byTask: boolean;
  /** The last lines are this program's last. */
  showsEnd: boolean;
  programs: string[];
  lines: Line[];
}

export type Judgement = [CheckRun['result'], Line?];

export function judge(plan: Planned, { success, failure, empty }: Reading, ending: Ending): Judgement {
  const { check, overheard, masked } = plan;
  const { interrupted, alone, byTask, lines } = ending;
  const find = (pattern: RegExp) => lines.find(({ text }) => pattern.test(text));
  const isMasked = byTask && (masked || (failure && find(/^g?make.{0,200} \(ignored\)$/)));
  const status = ending.status === 0 && isMasked ? undefined : ending.status;
  // A watcher runs again after each change.
  if (failure && success && lines.indexOf(success) > lines.indexOf(failure) && find(/ing for file changes\.\.\./))
    return ['unknown', success];
  // With a runner's own status of 0, a failure in the output is another command's, or a test's expected noise.
  if (failure && (status !== 0 || (overheard && check !== 'tests') || (byTask && check === 'tests' && !success)))
    return ['failed', failure];
  if (empty && !interrupted) return ['empty', empty];
  if (status === 0) return failure && byTask && check === 'tests' ? ['unknown', failure] : ['passed', success];
  if (interrupted) return ['unknown'];
  const taskFailed = byTask ? find(TASK_FAILED) : undefined;
  if (!success) return judgeSilence(plan, { ...ending, status }, taskFailed);
  const partFailed = alone && byTask && !find(NOT_STARTED) ? find(PART_FAILED) : undefined;
  if (partFailed) return ['failed', partFailed];
  return alone && (status || taskFailed) ? ['unknown', success] : ['passed', success];
}

/** A check that printed no result of its own, and whose program is not known to have succeeded. */
function judgeSilence({ check, quiet, tool }: Planned, ending: Ending, taskFailed?: Line): Judgement {
  const { status, alone, byTask, showsEnd, programs, lines } = ending;
  const find = (pattern: RegExp) => lines.find(({ text }) => pattern.test(text));
  const missing = lines.find(({ text }) => MISSING_PROGRAM.test(text) && programs.some((name) => isNamed(name, text)));
  const obstacle = missing ?? find(NOT_STARTED);
  if (obstacle || NOT_FOUND.includes(status ?? 0)) return ['not-started', obstacle];
  const broken = check === 'tests' ? (compilerError(lines) ?? find(CRASHED)) : undefined;
  if (broken) return ['failed', broken];
  if (status || taskFailed) return alone ? ['failed', taskFailed ?? lines.at(-1)] : ['unknown'];
  const taskPassed = byTask ? find(TASK_PASSED) : undefined;
  if (taskPassed || (quiet && lines.every(({ text }) => /^[>$] /.test(text)))) return ['passed', taskPassed];
  if (!showsEnd) return ['unknown'];
  // make always says so when it fails.
  if (/^g?make /.test(tool)) return [check !== 'tests' && lines.length > 0 ? 'passed' : 'unknown'];
  const last = check === 'tests' ? lines.slice(-LAST_LINES) : [];
  const error = last.find(({ text }) => NOT_LOADED.test(text));
  return error && !last.some(({ text }) => SOUNDS_WELL.test(text)) ? ['failed', error] : ['unknown'];
}

/**
 * Compiled tests that ran show that the code builds. Their failure shows the opposite only with a compiler's error,
 * or when a task that is itself the build fails and no test is seen to be the cause.
 */
export function judgeImplied(main: Planned, reading: Reading, ending: Ending, isBuildTask: boolean): Judgement {
  const [result, line] = judge(main, reading, ending);
  if (result === 'passed') return [result, line];
  const unexplained = isBuildTask && !reading.failure ? line : undefined;
  const error = result === 'failed' ? (compilerError(ending.lines) ?? unexplained) : undefined;
  return error ? ['failed', error] : ['unknown'];
}

/** A script that stops at its first failure got past the checks before that one, and never began those after it. */
export function judgeByOrder(planned: Planned[], judged: Judgement[]): Judgement[] {
  const stops = planned.filter(
    ({ place, masked, implied }, at) => place !== undefined && !masked && !implied && judged[at]![0] === 'failed',
  );
  const [stop] = stops;
  if (!stop || stops.length > 1) return judged;
  const [, line] = judged[planned.indexOf(stop)]!;
  return planned.map(({ place, masked, implied }, at): Judgement => {
    if (judged[at]![0] !== 'unknown' || place === undefined || masked || implied || place === stop.place)
      return judged[at]!;
    return place < stop.place! ? ['passed'] : ['not-started', line];
  });
}

const isNamed = (program: string, text: string) => text.split(/[\s:'"`]+/).some((word) => baseName(word) === program);
