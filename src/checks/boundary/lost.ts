import { count } from '../../support/count.js';
import type { TestCase } from './cases/types.js';
import { named } from './cases/wording.js';

type Run = { cases: TestCase[] };

/** What else is known of the cases that the base branch runs. */
export interface Allowance {
  /** A second run of the base branch. A name that differs there holds a time or a random value. */
  again?: Run;
  /** The case belongs to a test file that the change is free to edit. */
  isFree?: (name: string) => boolean;
}

const MAX_NAMED = 3;

export const namesOf = ({ cases }: Run, ...wanted: TestCase['outcome'][]): string[] =>
  cases.filter(({ outcome }) => wanted.includes(outcome)).map(({ name }) => name);

/** A failure may be reported twice. */
const ranIn = (run: Run) => [...namesOf(run, 'passed'), ...new Set(namesOf(run, 'failed'))];

/** Each of `others` takes away one of its name, since the rows of a table may share a title. */
function without(names: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const name of others) left.set(name, (left.get(name) ?? 0) + 1);
  return names.filter((name) => left.set(name, (left.get(name) ?? 0) - 1).get(name)! < 0);
}

/** The cases that run on the base branch and did not pass on the head. Those with unsteady names go by their number. */
export function lostCases(head: Run, base: Run, { again = base, isFree }: Allowance = {}): string[] {
  const [before, after] = [ranIn(base), namesOf(head, 'passed')];
  const lost = without(before, after).filter((name) => !isFree?.(name));
  const steady = without(lost, without(before, ranIn(again)));
  return lost.length - steady.length > without(after, before).length ? lost : steady;
}

export function describeLoss(lost: string[], head: Run): string {
  const names = [...new Set(lost)];
  const shown = names.slice(0, MAX_NAMED).map((name) => named({ name }));
  const more = names.length > MAX_NAMED ? [count(names.length - MAX_NAMED, 'more case')] : [];
  const all = (outcome: TestCase['outcome']) => without(names, namesOf(head, outcome)).length === 0;
  const skipped = `${names.length > 1 ? 'were' : 'was'} skipped`;
  const fate = all('skipped') ? skipped : all('passed') ? 'did not run as often' : 'did not run';
  return `${new Intl.ListFormat('en').format([...shown, ...more])} ran on the base branch, and ${fate} with this change.`;
}

/** Whether a result's sentence tells of a case that is gone, be it one of the base branch's or of the note's. */
export const tellsOfLoss = (detail: string): boolean =>
  /(` (did not run|was skipped)| with this change)\.$/.test(detail);
