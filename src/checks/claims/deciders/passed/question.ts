import { launched } from '../../../../effects/runners/launchers.js';
import { planCommands } from '../../../../effects/runners/plan.js';
import { readTask, taskName } from '../../../../effects/runners/tasks.js';
import type { Selection } from '../../../../effects/runners/types.js';
import type { AgentRecord } from '../../../../record/types.js';
import { memoize } from '../../../../support/memoize.js';
import type { Passed, Statement } from '../../types.js';

/** A claim of success, in the terms of the runs that can answer it. */
export interface Question extends Pick<Passed, 'check' | 'scope' | 'targets' | 'count'> {
  statement: Statement;
  /** The tool that the claim names, as runs have it, and what the claim itself leaves out. */
  tool?: string;
  excluded: string[];
  /** The claim names a command that is no known check. */
  unknownCommand: boolean;
  /** The description, commit message or closing message that holds the claim. */
  source: string;
  /** The sentences beside the claim that own up to a failure or to a test left out. */
  admissions: string[];
}

/** "The unit tests" and "the existing tests" name no part that a run could be matched with. */
const VAGUE = /^(unit|existing|other|remaining|local|automated|project|current)$/i;
const SETBACK = /\b(fail(s|ed|ing|ures?)?|errors?|broken|flak[ey]\w*|skip\w*|deselect\w*|exclud\w*|time[sd]? ?out)\b/i;
const EXCUSE =
  /\b(still fail\w*|pre-?existing|unrelated|not (related|caused)|(on|in) `?(main|master|the base)|already fail\w*|(without|before) (this|my|these) change|known|except|apart from|aside from|other than|sandbox|environment\w*|(need|require)s? (a |an )?(docker|network|database|credentials))/i;

export function askedBy(proposition: Passed, statement: Statement, record: AgentRecord): Question {
  const { command, count } = proposition;
  const named = command === undefined ? undefined : readCommand(command, proposition);
  const targets = [...proposition.targets, ...(named?.paths ?? []), ...(named?.names ?? [])].filter(
    (target) => !VAGUE.test(target) && target !== command,
  );
  const whole = proposition.scope === 'all' || named !== undefined;
  const source = sourceOf(statement, record);
  return {
    check: named?.check ?? proposition.check,
    scope: targets.length > 0 ? 'some' : whole ? 'all' : 'unstated',
    targets,
    count,
    statement,
    tool: named?.tool,
    excluded: named?.excluded ?? [],
    unknownCommand: command !== undefined && !named,
    source,
    admissions: admissionsIn(record)(source),
  };
}

/** One text may hold thousands of claims, so it is searched once. */
const admissionsIn = memoize<AgentRecord, (source: string) => string[]>(
  () =>
    memoize((source: string) =>
      source.split(/\n|(?<=[.!?]) /).filter((sentence) => SETBACK.test(sentence) && EXCUSE.test(sentence)),
    ),
  new WeakMap(),
);

function readCommand(command: string, { check }: Passed): (Selection & Pick<Question, 'check' | 'tool'>) | undefined {
  const planned = planCommands(command);
  const plan = planned.find((it) => it.check === check) ?? planned[0];
  if (plan) return plan;
  const [program = '', ...args] = command.trim().split(/\s+/);
  const task = readTask(launched([program, ...args]), program);
  return task && { ...task, check, tool: taskName(task) };
}

function sourceOf({ origin, text }: Statement, { body, commits, logs }: AgentRecord): string {
  if (origin.source === 'body') return body;
  if (origin.source === 'commit') return commits.find(({ id }) => id === origin.path)?.message ?? text;
  const step = logs.find(({ path }) => path === origin.path)?.steps[(origin.step ?? 0) - 1];
  return step && step.kind !== 'tool' ? step.text : text;
}
