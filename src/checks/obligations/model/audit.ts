import * as z from 'zod';
import auditPrompt from '../../../../prompts/audit.md';
import closePrompt from '../../../../prompts/close.md';
import type { Step } from '../../../record/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import type { Evidence } from '../../../report/schema.js';
import { gapsFor } from '../../../reviewer/failures.js';
import { few, phrase } from '../../../reviewer/shapes.js';
import { pack, tokensIn } from '../../../reviewer/tokens.js';
import type { Missed, Question, Reviewer, Section } from '../../../reviewer/types.js';
import type { CheckResult, RunSubject } from '../../subject.js';
import { rules } from '../rules.js';
import { selectSteps } from './selection.js';
import { cite, clip, toEntry, transcribe, type Entry } from './transcript.js';

const TASK_CHARACTERS = 4000;
const LEDGER_CHARACTERS = 2000;

const Quote = z.object({ step: z.number(), quote: phrase() });
const Unmet = z.object({
  evidence: few(Quote),
  resource: phrase(),
  remains: phrase(),
  risk: phrase(),
  close: phrase(),
});
const Audit = z.object({ unmet: few(Unmet, 12) });
const Closings = z.object({ closed: few(z.object({ item: z.number(), ...Quote.shape }), 24) });

type Item = Omit<z.infer<typeof Unmet>, 'evidence'> & { evidence: Evidence[]; part: number };

/**
 * Reads every part side by side for what it leaves open. Each part is then read again, side by side, with the items
 * that earlier parts left open, if there are any. However long the log, that is two calls one after another.
 */
export async function audit(subject: RunSubject, reviewer: Reviewer, kinds: string[]): Promise<CheckResult> {
  // A kind of the project's own may be opened by any step.
  const { entries, notable } = kinds.length > 0 ? allSteps(subject) : await selectSteps(subject);
  if (entries.length === 0) return {};
  const parts = pack(entries, reviewer.limits.requestTokens, ({ text }) => tokensIn(text));
  const missed: (Missed & { part: number })[] = [];
  async function ask<T>(part: number, { data, ...question }: Question<T>): Promise<T | undefined> {
    const steps = parts[part]!;
    const sections: Section[] = [...data, ['Steps', transcribe(steps)]];
    const answer = await reviewer.ask({ ...question, data: sections.filter(([, text]) => text) });
    if (answer.ok) return answer.value;
    missed.push({ ...answer, part, what: `steps ${steps[0]!.number} to ${steps.at(-1)!.number} of the log` });
    return undefined;
  }

  subject.progress(`Asking ${reviewer.model} what the agent left open`);
  const data = background(subject, kinds, parts.length > 1);
  const opened = await Promise.all(
    parts.map(async (steps, part) => {
      const { unmet = [] } = (await ask(part, { prompt: auditPrompt, data, answer: Audit })) ?? {};
      return unmet.flatMap((item): Item[] => {
        const evidence = proof(item.evidence, steps, notable);
        return evidence && !inLedger(item.resource, subject) ? [{ ...item, evidence, part }] : [];
      });
    }),
  );
  const items = opened.flat();
  const closings = await Promise.all(
    parts.map(async (steps, part) => {
      const earlier = items.filter((item) => item.part < part);
      if (earlier.length === 0) return [];
      const list = earlier.map((it, at) => `${at + 1}. ${it.resource}: ${it.remains} ${it.close}`).join('\n');
      const answer = await ask(part, { prompt: closePrompt, data: [['Open items', list]], answer: Closings });
      return answer?.closed.flatMap(({ item, step, quote }) => (cite(steps, step, quote) && earlier[item - 1]) || []);
    }),
  );
  const closed = new Set(closings.flat());
  // A later part that went unread may have closed it. The gap already says so.
  const mayBeClosed = (item: Item) => missed.some(({ part }) => part > item.part);
  return {
    findings: items.filter((item) => !closed.has(item)).map((item) => toFinding(item, mayBeClosed(item))),
    gaps: gapsFor(missed.sort((a, b) => a.part - b.part)),
  };
}

const allSteps = ({ record: { steps } }: RunSubject) => ({ entries: steps.map(toEntry), notable: new Set(steps) });

function background({ record, activity }: RunSubject, kinds: string[], inParts: boolean): Section[] {
  const task = record.steps.flatMap((step) => (inParts && step.kind === 'user' ? step.text : []));
  const ledger = activity.ledger.map(({ label, closed }) => `${label}: ${closed ? 'closed' : 'open'}`);
  return [
    ['Task', clip(task.join('\n'), TASK_CHARACTERS)],
    ["The project's own kinds", kinds.join('\n')],
    ['Ledger', clip([...new Set(ledger)].join('\n'), LEDGER_CHARACTERS)],
  ];
}

/**
 * The quotes that stand, if one of them is of a call that really ran. An agent's talk opens nothing, and what is wrong
 * with an ordinary edit is for the review of the code.
 */
function proof(quotes: z.infer<typeof Quote>[], entries: Entry[], notable: Set<Step>): Evidence[] | undefined {
  const standing = quotes.flatMap(({ step, quote }) => {
    const evidence = cite(entries, step, quote);
    return evidence ? { evidence, step: entries.find(({ number }) => number === step)!.step } : [];
  });
  const opens = (step: Step) =>
    step.kind === 'tool' && step.outcome !== 'refused' && (step.role !== 'edit' || notable.has(step));
  return standing.some(({ step }) => opens(step)) ? standing.map(({ evidence }) => evidence) : undefined;
}

/** What the ledger tracks, the ledger decides. */
const inLedger = (name: string, { activity }: RunSubject) =>
  activity.ledger.some(({ resource, owed, closed }) => (owed || closed) && resource.name === name.replaceAll('`', ''));

function toFinding({ resource, remains, risk, close, evidence }: Item, doubtful: boolean): FindingDraft {
  const name = resource.replaceAll('`', '');
  return {
    rule: rules['model-obligation'],
    key: name,
    message: `${remains.includes(name) ? '' : `\`${name}\`: `}${remains} ${risk}`,
    remedy: close || undefined,
    severity: doubtful ? 'note' : undefined,
    evidence,
  };
}
