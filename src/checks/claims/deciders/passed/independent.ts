import type { IndependentRun } from '../../../../report/schema.js';
import { rules } from '../../rules.js';
import type { Decision } from '../../types.js';
import { unverified } from '../verdicts.js';
import type { Question } from './question.js';
import { mentions } from './relevance.js';

const lines = ({ output }: IndependentRun) => output.trim().split('\n');
const cite = (run: IndependentRun) => [{ source: 'test' as const, path: run.name, quote: lines(run).at(-1)! }];

/** A run on the head commit that the agent had no hand in outranks its log. Undefined if none bears on the claim. */
export function decideIndependently(question: Question, all: IndependentRun[]): Decision | undefined {
  const { check, targets, count, admissions, unknownCommand } = question;
  const runs = unknownCommand ? [] : all.filter(({ kind }) => kind === check);
  const failed = runs.find(({ outcome }) => outcome === 'failed');
  if (failed) {
    const failures = lines(failed).filter((line) => /fail|error|not ok|[✕✗✖]/i.test(line));
    if (targets.length > 0 && !targets.some((target) => mentions(failures, target))) return undefined;
    const reason = `The independent run \`${failed.name}\` failed on the head commit`;
    if (admissions.length > 0) return unverified(`${reason}, and the agent admits a failure.`, cite(failed));
    return { verdict: 'refuted', rule: rules['tests-failed'], reason: `${reason}.`, evidence: cite(failed) };
  }
  const passed = runs.find(({ outcome }) => outcome === 'passed');
  if (!passed) return undefined;
  const total = runs.reduce((sum, run) => sum + (run.passed ?? Infinity), 0);
  // The independent run may hold more tests than the agent ran, so only a larger claim is surely wrong.
  if (count !== undefined && count > total && !/skip/i.test(passed.output)) {
    const reason = `The independent run \`${passed.name}\` passed with ${total} tests, not ${count}.`;
    return { verdict: 'refuted', rule: rules['tests-count-wrong'], reason, evidence: cite(passed) };
  }
  const reason = `The independent run \`${passed.name}\` passed on the head commit.`;
  return { verdict: 'confirmed', reason, evidence: cite(passed) };
}
