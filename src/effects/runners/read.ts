import { memoize } from '../../support/memoize.js';
import type { Invocation } from '../types.js';
import { CUT_OFF, readDiagnostics } from './diagnostics.js';
import { hidesResult, showsEnd } from './filters.js';
import { judge, judgeByOrder, judgeImplied, type Ending } from './judge.js';
import { outputLines } from './output.js';
import { intentOf, planScript, type Intent } from './plan.js';
import { readTestOutput } from './summaries.js';
import { taskName } from './tasks.js';
import type { CheckKind, CheckRun, Checks, Line, Reading } from './types.js';

/** Most commands of a run are these, which spares them the tables. */
const NO_CHECKS = new Set('cat head tail grep rg sed awk ls find wc sort tee git gh mkdir rm cp mv sleep'.split(' '));
/** Stopped by `timeout`, Ctrl-C, a closed pipe or a kill: the check itself gave no answer. */
const INTERRUPTED = [124, 130, 137, 141, 143];
const BUILD_TASK = /\b(build|package|install)$/;

/**
 * The checks that one program ran. `status` is its own exit status, where the shell lets that be known, and `script` the
 * commands of its task, where the project's manifest gives them.
 */
export type CheckReader = (invocation: Invocation, status?: number, script?: string) => Checks | undefined;

/** A step's output, which is read once however many of its programs ask. */
interface Shown {
  command: string;
  lines: Line[];
  read: (check: CheckKind) => Reading;
}

interface Started {
  status?: number;
  script?: string;
  folder: string;
}

/** Each is looked for in the whole output. Any more stay the opaque programs that they are. */
const MAX_CHECKS = 100;

export function checkReader(output: string, command = ''): CheckReader {
  let shown: Shown | undefined;
  const asked = new Set<Invocation>();
  return (invocation, status, script) => {
    const intent = NO_CHECKS.has(invocation.path) ? undefined : intentOf(invocation);
    const tool = intent?.task ? taskName(intent.task) : intent?.direct?.[0]?.tool;
    if (!intent || tool === undefined || asked.add(invocation).size > MAX_CHECKS) return undefined;
    let known: CheckRun[] | undefined;
    const runs = () =>
      (known ??= checksOf(intent, (shown ??= show(output, command)), { status, script, folder: invocation.cwd }));
    // Only its output tells whether a task with a name such as `ci` ran any.
    return intent.task?.checks.length === 0 && runs().length === 0 ? undefined : { tool, task: !intent.direct, runs };
  };
}

function show(output: string, command: string): Shown {
  const lines = outputLines(output, command);
  return { command, lines, read: memoize((check: CheckKind) => readOutput(check, lines)) };
}

function checksOf(
  { programs, direct, task }: Intent,
  { command, lines, read }: Shown,
  { status, script, folder }: Started,
) {
  const planned = direct ?? planScript(task!, lines, read('tests'), script);
  const interrupted =
    status !== 0 && (INTERRUPTED.includes(status ?? 0) || lines.some(({ text }) => CUT_OFF.test(text)));
  const ending: Ending = {
    status: interrupted ? undefined : status,
    interrupted,
    alone: planned.filter(({ implied }) => !implied).length === 1,
    byTask: !direct,
    showsEnd: status === undefined && showsEnd(command, programs[0]!),
    programs,
    lines,
  };
  const judged = planned.map((plan) =>
    plan.implied
      ? judgeImplied(planned[0]!, read(planned[0]!.check), ending, plan.check === 'build' && BUILD_TASK.test(plan.tool))
      : judge(plan, read(plan.check), ending),
  );
  const judgements = judgeByOrder(planned, judged);
  const runs = planned.map((plan, at): CheckRun => {
    const { check, tool, paths, names, excluded, implied, guessed } = plan;
    const reading = read(check);
    const [result, line] = judgements[at]!;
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
      guessed,
      summary: line?.raw,
      folder,
      tallies: reading.tallies,
      failures: failed ? reading.failures : [],
      mixed: failed && !ending.status && reading.success !== undefined,
    };
  });
  return runs.filter(({ implied, result }) => !implied || result !== 'unknown');
}

export const readOutput = (check: CheckKind, lines: Line[]) =>
  check === 'tests' ? readTestOutput(lines) : readDiagnostics(check, lines);
