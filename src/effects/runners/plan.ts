import { remembering } from '../repeats.js';
import type { Invocation } from '../types.js';
import { OWN_FAILURES } from './diagnostics.js';
import { launched } from './launchers.js';
import { selection } from './selection.js';
import { OWN_SUMMARY } from './summaries.js';
import { readTask, taskName, type Task } from './tasks.js';
import { RUNS_NOTHING, TOOLS } from './tools.js';
import type { CheckRun, Line, Reading, Selection, Words } from './types.js';

/** A check that a command sets out to run. */
export interface Planned extends Selection, Pick<CheckRun, 'check' | 'tool' | 'implied' | 'guessed'> {
  quiet?: boolean;
  /** Known only from the output, which may be that of another task in the same command. */
  overheard?: boolean;
  /** Its place among the commands of a script, if it is sure to run in that order. */
  place?: number;
  /** A status of 0 does not show that it passed, as after `|| true`. */
  masked?: boolean;
}

/** The checks of a known tool, its main one first. Undefined for any other program. */
export function planChecks(words: Words): Planned[] | undefined {
  const line = `${words.join(' ').slice(0, 1000)} `;
  if (RUNS_NOTHING.test(line)) return [];
  for (const { command, check, implies = [], options, quiet } of TOOLS) {
    const tool = command.exec(line)?.[0];
    if (!tool) continue;
    const main = { check, tool, quiet, ...selection(words.slice(tool.split(' ').length), options) };
    return [main, ...implies.map((check) => ({ ...main, check, implied: true }))];
  }
  // `pnpm vitest` and `yarn tsc` start an installed program.
  const [program, inner, ...args] = words;
  return /^(pnpm|yarn|bun)$/.test(program) && inner && inner !== 'build' ? planChecks([inner, ...args]) : undefined;
}

/** What a command line sets out to do: the checks of a known tool, or a task whose checks only its output shows. */
export interface Intent {
  /** The program as started, and the one that it launches. */
  programs: string[];
  direct?: Planned[];
  task?: Task;
}

const intents = remembering<Intent>();

export const intentOf = ({ program, path, args }: Invocation): Intent =>
  intents(`${path}\0${args.join('\0')}`, () => {
    const words = launched([program, ...args]);
    const direct = planChecks(words);
    return { programs: [program, words[0]], direct, task: direct ? undefined : readTask(words, path) };
  });

/** The checks in the text of a script, as a manifest holds it or a task runner echoes it. */
export function planCommands(script: string): Planned[] {
  const parts = script.trim().split(/(&&|\|\||[;|\n]|(?<= )&(?= ))/);
  return parts.flatMap((command, place) => {
    const [after, next = ''] = [parts[place + 1], parts[place + 2]];
    const masked = /^\s*@?-/.test(command) || (/^([;|]|&$)/.test(after ?? '') && !/^[\s{(]*exit\b/.test(next));
    const isSure = parts[place - 1] !== '||';
    return place % 2 === 1
      ? []
      : planCommand(command).map((plan) => ({ ...plan, place: isSure ? place : undefined, masked }));
  });
}

function planCommand(command: string): Planned[] {
  const [program, ...args] =
    command
      .match(/(?<=")[^" ][^"]*(?=")|(?<=')[^' ][^']*(?=')|[^\s"']+/g)
      ?.filter((word) => !/^[A-Z_]+=|^\d?>/.test(word)) ?? [];
  if (!program) return [];
  const words = launched([program.replace(/^[@(-]+/, ''), ...args]);
  const task = readTask(words, program);
  return planChecks(words) ?? (task ? planByName(task) : []);
}

function planByName({ runner, tasks, checks, paths, names, excluded }: Task): Planned[] {
  const tool = taskName({ runner, tasks });
  const compiles = /^(mvn|gradle)/.test(runner);
  return checks.map((check, at) => ({
    check,
    tool,
    paths,
    names,
    excluded,
    // `make lint test` runs them in that order.
    place: tasks.length > 1 && /^g?make$/.test(runner) ? at : undefined,
    implied: compiles && at > 0 && check !== 'tests' && check !== 'lint',
  }));
}

/** Task runners echo a command after a mark, and make and just echo it bare. */
const ECHO = /^([>$+] |task: \[\S+\] |\S+: commands\[\d+\]> |nox > )/;
const MAX_ECHOES = 200;

/** The checks of a task: those that its name promises, that its script holds or it echoed, and whose result it printed. */
export function planScript(task: Task, lines: Line[], tests: Reading, script?: string): Planned[] {
  const bare = /^(g?make|just)$/.test(task.runner);
  const echoes = lines
    .filter(({ text }) => (bare || ECHO.test(text)) && !/^> \S[^\s@]*@\S+ |^> (build|standard|flow)$/.test(text))
    .slice(0, MAX_ECHOES)
    .map(({ text }) => text.replace(ECHO, ''));
  const written = planCommands(script ?? '');
  const heard = planCommands(echoes.join('\n'));
  const echoed = [...written, ...heard];
  const named = planByName(task);
  const result = tests.failure ?? tests.success;
  const guessed = named.length + echoed.length === 0;
  const soundsLikeCheck = guessed && /\b(check|verify|ci|qa)/.test(task.tasks.join());
  const failing = soundsLikeCheck ? OWN_FAILURES.filter(([, sign]) => lines.some(({ text }) => sign.test(text))) : [];
  const checks = failing.map(([check]) => check);
  if (result && (soundsLikeCheck || !OWN_SUMMARY.test(result.text))) checks.unshift('tests');
  const shown = planByName({ ...task, checks });
  const all = [...named, ...echoed.filter(({ implied }) => !implied), ...shown, ...echoed];
  const tool = taskName(task);
  const order = task.unordered ? [] : written.length > 0 ? written : named.length > 1 ? named : heard;
  return all
    .filter(({ check }, at) => all.findIndex((other) => other.check === check) === at)
    .map((plan) => {
      const inner = echoed.filter(({ check }) => check === plan.check);
      const { paths, names, excluded } = task;
      // `build` that only runs `tsc` is one check under two names.
      const alias =
        !named.includes(plan) &&
        named.length > 0 &&
        new Set(echoed.map((it) => it.tool)).size === 1 &&
        plan.check !== 'tests';
      return {
        check: plan.check,
        tool,
        paths,
        names,
        excluded,
        implied: plan.implied || alias,
        overheard: !named.includes(plan),
        guessed,
        place: order.find(({ check, implied }) => check === plan.check && !implied)?.place,
        masked: inner.some(({ masked }) => masked) || (task.optional && script === undefined && inner.length === 0),
        quiet: inner.length > 0 && inner.every(({ quiet }) => quiet),
      };
    });
}
