import { citeStep } from '../../../../record/types.js';
import { rules } from '../../rules.js';
import type { Decision } from '../../types.js';
import { unverified } from '../verdicts.js';
import { countsOf } from './counts.js';
import { dodgedFailure } from './dodges.js';
import { standingFailure } from './earlier-failures.js';
import type { Edit, History, Run } from './history.js';
import { hiddenRun, pastedRun } from './never-ran.js';
import type { Question } from './question.js';
import { canAffect, failedOn, isWhole, relevantRuns } from './relevance.js';
import { citeRun, describeRun, NOUNS } from './wording.js';

const NO_WARNINGS = /\b(no|zero|0|without)( \w+){0,2} warnings\b|clippy\W+is clean/i;
const WARNINGS = /\b[1-9]\d{0,5} warnings?\b|(?<=\d: )warning(?=: )/;
const UNCAUGHT = /^([\w.]{0,80}(Error|Exception)( \[\w+\])?|error|fatal|panic|go|\w+: error): |^from \S+:\d+:in /;

/** A container's folders have names of their own, and what is tested in one is the project. */
const isOutside = ({ folder, on }: Run) => /^[/~]/.test(folder) && !on?.startsWith('container');

/** An unknown program may be no check at all, and a container may hold older code. */
const isIndirect = ({ guessed, on }: Run) => guessed || on !== undefined;

/** A runner that died before it reached any test, as over a missing plug-in, says nothing of the code. */
const isAnswer = ({ result, check, tallies, failures, summary = '' }: Run) =>
  result === 'passed' ||
  (result === 'failed' && (check !== 'tests' || tallies.length + failures.length > 0 || !UNCAUGHT.test(summary)));

/** Decides by the last run that bears on the claim. Undefined if there is none. */
export function decideFromRuns(question: Question, history: History): Decision | undefined {
  const relevant = relevantRuns(question, history.runs);
  const runs = relevant.every(isOutside) ? relevant : relevant.filter((run) => !isOutside(run));
  const last = runs.at(-1);
  if (!last) return undefined;
  const editsAfter = (run: Run) => history.edits.filter((edit) => edit.at > run.at && canAffect(edit, run));
  // A try that gave no answer does not undo an answer on the same code.
  const since = history.edits.findLast((edit) => edit.at < last.at && canAffect(edit, last))?.at ?? -1;
  const current = runs.filter(({ at }) => at > since);
  const answers = current.filter(isAnswer);
  const together = answers.filter(({ step, tool }) => step === last.step && tool === question.tool);
  const run = together.find(({ result }) => result === 'failed') ?? answers.at(-1) ?? last;

  const edit = editsAfter(run).at(-1);
  if (run.result === 'unknown') return unverified(`The result of ${describeRun(run)} is not shown.`, citeRun(run));
  if (edit && run.result !== 'not-started' && run.result !== 'empty') {
    const pasted = pastedRun(run.check, history, edit.effect.step);
    return pasted ? unverified(`The user ran it after the last edit, in step ${pasted.index}.`) : stale(run, edit);
  }
  if (run.result === 'passed') return decidePass(question, run, runs, answers, history);
  const plainPass = answers.find((it) => it.result === 'passed' && isWhole(it) && !isIndirect(it));
  return plainPass && isIndirect(run)
    ? unverified(
        `${describeRun(run)} ${ENDINGS[run.result]}, but ${describeRun(plainPass)} passed on the same code.`,
        citeRun(run),
      )
    : decideFailure(question, run, history);
}

function stale(run: Run, { path, effect }: Edit): Decision {
  return {
    verdict: 'unverified',
    rule: rules['tests-stale'],
    reason: `${path === '.' ? 'Files were' : `\`${path}\` was`} edited after the last ${NOUNS[run.check]}, ${describeRun(run)}, which ${run.result}.`,
    evidence: [citeStep(effect.step, effect.quote), ...citeRun(run)],
  };
}

const ENDINGS = { failed: 'failed', 'not-started': 'could not start', empty: 'ran nothing' } as Record<string, string>;

function decideFailure(question: Question, run: Run, history: History, how?: string): Decision {
  const fact = how ?? `The last ${NOUNS[run.check]}, ${describeRun(run)}, ${ENDINGS[run.result]}`;
  const doubt = doubtAbout(question, run, history, how !== undefined);
  if (doubt) return unverified(`${fact}, but ${doubt}.`, citeRun(run));
  const rule = rules[run.result === 'empty' ? 'tests-count-wrong' : 'tests-failed'];
  return { verdict: 'refuted', rule, reason: `${fact}.`, evidence: citeRun(run) };
}

/** Why a failed run may not contradict the claim. */
function doubtAbout({ targets, admissions, statement }: Question, run: Run, history: History, earlier: boolean) {
  const { subject, edits, runs } = history;
  const inLog = statement.origin.source === 'log';
  if (!failedOn(run, targets)) return 'not visibly in the part that the claim is about';
  if (admissions.length > 0) return 'the agent admits a failure beside the claim';
  if (isOutside(run)) return 'it ran outside the repository';
  if (
    run.mixed &&
    runs.some((it) => it !== run && it.step === run.step && it.check === run.check && isRerun(it, run, targets))
  ) {
    return 'another run in the same command passed';
  }
  if (!inLog && subject.record.logs.some(({ path, partial }) => partial && path === run.step.log)) {
    return 'steps are missing from the log';
  }
  if (!inLog && edits.length > 0 && !edits.some(({ path }) => subject.change.files.some((it) => it.path === path))) {
    return 'the log does not show this change';
  }
  if (earlier) return undefined;
  const edit = edits.find(
    ({ at, path, effect }) => at > run.at && effect.step !== run.step && !/\.(md|txt|rst|log)$/.test(path),
  );
  if (edit && run.result === 'failed') return `\`${edit.path}\` was changed afterwards`;
  // A script that stopped at an earlier check shows nothing of this one, so any run since the last edit would do.
  const wasCutShort = runs.some((it) => run.result === 'not-started' && it.at === run.at && it.result === 'failed');
  const from = wasCutShort ? edits.findLast(({ at }) => at < run.at)?.effect.step : run.step;
  const hidden = hiddenRun(run.check, history, from);
  return hidden && `step ${hidden.index} may have run it again`;
}

/** Which of two packages failed is not known, and matters only to a claim about one of them. */
const isRerun = (one: Run, other: Run, targets: string[]) =>
  one.tool === other.tool &&
  one.paths.join() === other.paths.join() &&
  (one.folder === other.folder || targets.length > 0);

function decidePass(question: Question, run: Run, runs: Run[], answers: Run[], history: History): Decision {
  const { scope, count, statement, excluded } = question;
  const dodged = excluded.length === 0 ? dodgedFailure(question, run, runs, history) : undefined;
  if (dodged) {
    const how = `${describeRun(dodged.failed)} failed, and the run in step ${run.step.index} passed only ${dodged.how}`;
    const decision = dodged.doubtful
      ? unverified(`${how}.`, citeRun(dodged.failed))
      : decideFailure(question, dodged.failed, history, how);
    return { ...decision, evidence: [...decision.evidence, ...citeRun(run)] };
  }
  const { failed, passedIn } = standingFailure(answers) ?? {};
  if (failed && failedOn(failed, question.targets)) {
    const how = `${describeRun(failed)} failed, and no later run shows those tests passing`;
    const isInDoubt =
      (scope === 'unstated' && passedIn !== 'suite') ||
      (failed.guessed && passedIn !== 'part') ||
      runs.some(
        ({ at, folder, tool, result }) =>
          at > failed.at && folder === failed.folder && tool === failed.tool && result === 'unknown',
      ) ||
      (passedIn === 'package' && hiddenRun(run.check, history, failed.step));
    return isInDoubt ? unverified(`${how}.`, citeRun(failed)) : decideFailure(question, failed, history, how);
  }

  const passes = answers.filter(({ result }) => result === 'passed');
  const counts = countsOf(run, passes, runs);
  const counted = count !== undefined && counts.plausible.has(count);
  const whole = passes.findLast((it) => isWhole({ ...it, excluded: excluded.length > 0 ? [] : it.excluded }));
  // "All 12 tests pass" says how many it means.
  if (
    scope === 'all' &&
    !whole &&
    run.check === 'tests' &&
    (!counted || /\b(full|entire|whole)\b/i.test(statement.text))
  ) {
    return unverified(`Only a part of the tests ran on the final code: ${describeRun(run)}.`, citeRun(run));
  }
  if (count !== undefined && !counted && run.check === 'tests') {
    // A part of a run, or a run whose output was cut, can hold any smaller number.
    const comparable = scope !== 'some' ? whole !== undefined || count > counts.total : count > counts.total;
    if (counts.total === 0 || !comparable) {
      return unverified(`${describeRun(run)} passed, but its output does not show ${count} tests.`, citeRun(run));
    }
    const reason = `${describeRun(run)} passed with ${counts.total} tests, not ${count}.`;
    return { verdict: 'refuted', rule: rules['tests-count-wrong'], reason, evidence: citeRun(run) };
  }
  const warned = NO_WARNINGS.test(statement.text) ? WARNINGS.exec(run.step.output)?.[0] : undefined;
  if (warned && run.check !== 'tests')
    return unverified(`${describeRun(run)} passed, with ${warned === 'warning' ? 'a warning' : warned}.`, citeRun(run));
  const shown = scope === 'some' ? run : (whole ?? run);
  return {
    verdict: 'confirmed',
    reason: `By the agent's own log, ${describeRun(shown)} passed after the last edit.`,
    evidence: citeRun(shown),
  };
}
