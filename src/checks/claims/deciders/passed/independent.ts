import type { IndependentRun } from '../../../../report/schema.js';
import { isInconclusive, whyInconclusive } from '../../../inconclusive.js';
import { rules } from '../../rules.js';
import type { Decision } from '../../types.js';
import { unverified } from '../verdicts.js';
import type { Question } from './question.js';
import { mentions } from './relevance.js';

const SHOWN_FAILURES = 5;

const lines = ({ output }: IndependentRun) => output.trim().split('\n');

/** The last line, which sums the run up, and the first of the failed tests that are listed just above it. */
function cite(run: IndependentRun) {
  const [above, last] = [lines(run).slice(0, -1), lines(run).at(-1)!];
  const failures = above.slice(above.findLastIndex((line) => !line.startsWith('FAILED ')) + 1);
  const quotes = [...failures.slice(0, SHOWN_FAILURES), last];
  return quotes.map((quote) => ({ source: 'test' as const, path: run.name, quote }));
}

/** A failure's message may speak of any part of the project. Only its name says which part failed. */
const withoutMessage = (line: string) => (line.startsWith('FAILED ') ? line.split(' - ')[0]! : line);

const bearingOn = ({ check, unknownCommand }: Question, all: IndependentRun[]) =>
  unknownCommand ? [] : all.filter(({ kind }) => kind === check);

/** For a claim that no log and no independent run decides. */
export function undecided(question: Question, all: IndependentRun[]): Decision {
  const run = bearingOn(question, all).find(isInconclusive);
  return run ? unverified(whyInconclusive(run), cite(run)) : unverified('No log or independent run shows the result.');
}

/** A run on the head commit that the agent had no hand in outranks its log. Undefined if none bears on the claim. */
export function decideIndependently(question: Question, all: IndependentRun[]): Decision | undefined {
  const { targets, count, admissions } = question;
  const runs = bearingOn(question, all);
  const failed = runs.find(({ outcome }) => outcome === 'failed');
  if (failed) {
    const failures = lines(failed)
      .map(withoutMessage)
      .filter((line) => /fail|error|not ok|[✕✗✖]/i.test(line));
    if (targets.length > 0 && !targets.some((target) => mentions(failures, target))) return undefined;
    const reason = `The independent run \`${failed.name}\` failed on the head commit`;
    if (admissions.length > 0) return unverified(`${reason}, and the agent admits a failure.`, cite(failed));
    return { verdict: 'refuted', rule: rules['tests-failed'], reason: `${reason}.`, evidence: cite(failed) };
  }
  const passed = runs.find((run) => !isInconclusive(run));
  // A run that got through only some of its tests leaves the rest in doubt, whatever the other runs show.
  if (!passed || runs.some((run) => isInconclusive(run) && run.passed)) return undefined;
  const total = runs.reduce((sum, run) => sum + (run.passed || Infinity), 0);
  // The independent run may hold more tests than the agent ran, so only a larger claim is surely wrong.
  if (count !== undefined && count > total && !/skip/i.test(passed.output)) {
    const reason = `The independent run \`${passed.name}\` passed with ${total} tests, not ${count}.`;
    return { verdict: 'refuted', rule: rules['tests-count-wrong'], reason, evidence: cite(passed) };
  }
  const reason = `The independent run \`${passed.name}\` passed on the head commit.`;
  return { verdict: 'confirmed', reason, evidence: cite(passed) };
}
