import type { Step } from '../record/types.js';
import type { Moment } from '../report/schema.js';
import { mask } from '../report/secrets.js';
import { shorten } from '../support/shorten.js';
import type { RunSubject } from './subject.js';

const SUMMARY_LENGTH = 160;
/** Of a longer run, only the steps that opened or closed something are listed. */
const MAX_FULL_STEPS = 1000;

/** The agent's run in brief, with the places where each obligation opened and closed. */
export function timeline({ record, activity }: RunSubject): Moment[] {
  const marks = new Map<Step, Pick<Moment, 'opened' | 'closed'>>();
  const marksOf = (step: Step) => marks.get(step) ?? marks.set(step, { opened: [], closed: [] }).get(step)!;
  for (const { label, opened, closed } of activity.ledger.filter(({ owed }) => owed)) {
    marksOf(opened.step).opened.push(label);
    if (closed) marksOf(closed.step).closed.push(label);
  }
  return record.steps
    .filter((step) => record.steps.length <= MAX_FULL_STEPS || marks.has(step))
    .map((step) => ({
      log: step.log,
      step: step.index,
      kind: step.kind === 'tool' ? step.role : step.kind,
      summary: summarise(step),
      failed: step.kind === 'tool' && (step.outcome === 'failed' || step.outcome === 'refused'),
      ...marksOf(step),
    }));
}

function summarise(step: Step): string {
  const text =
    step.kind === 'tool'
      ? (step.command ?? [step.tool, ...(step.urls ?? step.files?.map(({ path }) => path) ?? [])].join(' '))
      : step.text;
  // Masked before it is cut, since half a secret is no longer recognised.
  const line = mask(text.slice(0, 5 * SUMMARY_LENGTH)).replace(/\s+/g, ' ');
  return shorten(line, SUMMARY_LENGTH);
}
