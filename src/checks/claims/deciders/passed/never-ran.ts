import { groupBy } from '../../../../support/group-by.js';
import { memoize } from '../../../../support/memoize.js';
import { launched } from '../../../../effects/runners/launchers.js';
import { outputLines } from '../../../../effects/runners/output.js';
import { planChecks, planCommands } from '../../../../effects/runners/plan.js';
import { readOutput } from '../../../../effects/runners/read.js';
import type { CheckKind } from '../../../../effects/runners/types.js';
import type { Effect } from '../../../../effects/types.js';
import { citeStep, type Step } from '../../../../record/types.js';
import { rules } from '../../rules.js';
import type { Decision } from '../../types.js';
import { unverified } from '../verdicts.js';
import type { History, Run } from './history.js';
import type { Question } from './question.js';
import { taskOf } from './scripts.js';
import { NOUNS } from './wording.js';

const ELSEWHERE = /\b(CI|pipeline|workflow|actions|by hand|manual(ly)?|IDE|editor|xcode|staging|build is green)\b/i;
/** A commit runs the hooks, and many tools go by these words. */
const NAMES_NO_RUN = /pre-commit|static analysis|style checks/i;
const CHECK_WORD = /test|spec|check|lint|verify|build|compile|diagnos|problems|\bci\b/i;
const INLINE_CODE = /^\S*(python[\d.]*|node|ruby|perl|php)\b.{0,40}?( -[cepr] |<<)/;
const SYNTAX_CHECK = /^(php -l|(ruby|perl) -w?c|node (-c|--check)|(ba)?sh -n|python[\d.]* -m (py_compile|compileall)) /;
const PAST_RUN = /\b(I|we)('ve| have)? (just |already )?(ran|run)\b|\b(are|is|all) (green|passing)\b/i;

/** Decides a claim for which the log has no run. Only a log that would have shown the run can refute it. */
export function decideUnrun(question: Question, history: History): Decision {
  const { check, statement, unknownCommand } = question;
  const noun = NOUNS[check];
  if (history.runs.some((run) => run.check === check) || unknownCommand || NAMES_NO_RUN.test(statement.text)) {
    return unverified(`No ${noun} in the log can be matched with this claim.`);
  }
  const none = `The log holds no ${noun}`;
  if (ELSEWHERE.test(statement.text)) return unverified(`${none}, and the claim is about a run elsewhere.`);
  if (!isWholeLog(history)) return unverified(`${none}, but it does not show the whole of this change.`);
  const hidden = hiddenRun(check, history);
  if (hidden) return unverified(`${none}, but step ${hidden.index} may have been one.`);
  const last = history.effects.findLast(({ kind }) => kind === 'ran') ?? history.edits.at(-1)!.effect;
  return {
    verdict: 'refuted',
    rule: rules['tests-not-run'],
    reason: `${none}, though it shows the whole of this change being made.`,
    evidence: [{ ...statement.origin, quote: statement.text }, citeStep(last.step, last.quote)],
  };
}

/** The log is complete, and every source file of the change was written in it. */
function isWholeLog({ subject, edits }: History): boolean {
  const { record, change } = subject;
  const written = new Set(edits.map(({ path }) => path));
  return (
    record.logs.every(({ partial }) => !partial) &&
    change.files.some(({ path }) => written.has(path)) &&
    change.files.every(({ path, role }) => role !== 'source' || written.has(path))
  );
}

/** A step that could have run the check unseen. After the run `from`, a task named for another check is no rerun. */
export function hiddenRun(check: CheckKind, history: History, from?: Step): Step | undefined {
  const shown = new Set(
    history.runs.flatMap((run) => (run.check === check && run.result !== 'unknown' ? run.step : [])),
  );
  const steps = history.steps
    .slice(from ? history.steps.indexOf(from) + 1 : 0)
    .filter((step) => !shown.has(step as Run['step']));
  const later = new Set(steps);
  return (
    history.effects.find(
      (effect) => later.has(effect.step) && !(from && taskOf(effect)?.checks.length) && mayRun(effect, check, history),
    )?.step ?? steps.find((step) => mayShow(step, check))
  );
}

/** A message of the user's, after `from`, that holds the output of a run that passed. */
export const pastedRun = (check: CheckKind, { steps }: History, from: Step): Step | undefined =>
  steps
    .slice(steps.indexOf(from) + 1)
    .find((step) => step.kind === 'user' && readOutput(check, outputLines(step.text, '')).success);

const byStep = memoize((effects: Effect[]) => groupBy(effects, ({ step }) => step), new WeakMap());
const isKnownTool = (effect: Effect) =>
  effect.kind === 'ran' && planChecks(launched([effect.program, ...effect.args])) !== undefined;

function mayRun(effect: Effect, check: CheckKind, { scripts, effects }: History): boolean {
  if (effect.kind === 'opaque') {
    if (effect.hides !== 'commands') return false;
    if (effect.step.role !== 'shell') return effect.step.role === 'agent';
    if (SYNTAX_CHECK.test(effect.quote)) return false;
    if (INLINE_CODE.test(effect.quote)) return /test|subprocess|child_process/.test(effect.quote);
    // A known tool hides nothing, and a task is judged below, by what is known of it.
    const programs = byStep(effects)
      .get(effect.step)!
      .filter(({ quote }) => quote === effect.quote);
    return !programs.some((it) => isKnownTool(it) || taskOf(it));
  }
  if (effect.kind !== 'ran' || effect.builtin) return false;
  const { program, args } = effect;
  const task = taskOf(effect);
  if (!task) {
    const known = isKnownTool(effect) || /^(git|ls|cd|mkdir|find|e?grep|rg|cat|tree)$/.test(program);
    return (
      !known &&
      (/^(tests?|check|lint|build)$/.test(args[0] ?? '') || /^gh (run|pr checks)/.test(`${program} ${args.join(' ')}`))
    );
  }
  const script = scripts.textOf(effect);
  if (script !== undefined) return planCommands(script).length === 0 || /\$|\.\/|turbo|nx |run-[sp]/.test(script);
  // A test or build script often lints and checks types on its way, but seldom the reverse.
  return task.checks.length === 0 || (check !== 'tests' && task.checks.some((other) => other !== 'lint'));
}

function mayShow(step: Step, check: CheckKind): boolean {
  if (step.kind !== 'tool') return step.kind === 'user' && PAST_RUN.test(step.text) && CHECK_WORD.test(step.text);
  if (step.role === 'agent') return !step.delegate?.recorded;
  if (step.role === 'other') return !/todo|plan|task_tracker/i.test(step.tool) && CHECK_WORD.test(step.tool);
  // Git's hooks and unknown programs show themselves by what they print.
  const command = step.command ?? '';
  return (
    step.role === 'shell' &&
    !/^(cat|grep|rg|head|sed) /.test(command) &&
    Boolean(readOutput(check, outputLines(step.output, command)).success)
  );
}
