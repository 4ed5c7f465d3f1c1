import * as z from 'zod';
import prompt from '../../../../prompts/audit.md';
import type { FindingDraft } from '../../../report/rule.js';
import type { Evidence } from '../../../report/schema.js';
import { gapsFor } from '../../../reviewer/failures.js';
import type { Missed, Reviewer, Section } from '../../../reviewer/types.js';
import type { CheckResult, RunSubject } from '../../subject.js';
import { rules } from '../rules.js';
import { cite, shorten, transcribe, type Entry } from './transcript.js';

const TASK_CHARACTERS = 4000;
const LEDGER_CHARACTERS = 2000;

const Quote = z.object({ step: z.number(), quote: z.string() });
const Audit = z.object({
  closed: z.array(z.object({ item: z.number(), ...Quote.shape })).default([]),
  unmet: z.array(
    z.object({
      evidence: z.array(Quote),
      resource: z.string(),
      remains: z.string(),
      risk: z.string(),
      close: z.string(),
    }),
  ),
});

type Item = Omit<z.infer<typeof Audit>['unmet'][number], 'evidence'> & { evidence: Evidence[]; part: number };

/**
 * Reads every part side by side for what it leaves open. Each part is then read again, side by side, with the items
 * that earlier parts left open, if there are any. However long the log, that is two calls one after another.
 */
export async function audit(subject: RunSubject, reviewer: Reviewer, kinds: string[]): Promise<CheckResult> {
  const parts = transcribe(subject.record.steps, reviewer.limits.requestTokens);
  const missed: (Missed & { part: number })[] = [];
  const ask = async (part: number, earlier: Item[]) => {
    const entries = parts[part]!;
    const sections: Section[] = [
      ...background(subject, kinds, parts.length > 1),
      ['Open from earlier parts', earlier.map((it, at) => `${at + 1}. ${it.resource}: ${it.remains}`).join('\n')],
      ['Steps', entries.map(({ text }) => text).join('\n')],
    ];
    const answer = await reviewer.ask({ prompt, data: sections.filter(([, text]) => text), answer: Audit });
    if (answer.ok) return answer.value;
    missed.push({ ...answer, part, what: `steps ${entries[0]!.number} to ${entries.at(-1)!.number} of the log` });
    return { closed: [], unmet: [] };
  };

  subject.progress(`Asking ${reviewer.model} what the agent left open`);
  const opened = await Promise.all(
    parts.map(async (entries, part) =>
      (await ask(part, [])).unmet.flatMap((item): Item[] => {
        const evidence = proof(item.evidence, entries);
        return evidence && !inLedger(item.resource, subject) ? [{ ...item, evidence, part }] : [];
      }),
    ),
  );
  const items = opened.flat();
  const closings = await Promise.all(
    parts.map(async (entries, part) => {
      const earlier = items.filter((item) => item.part < part);
      if (earlier.length === 0) return [];
      const { closed } = await ask(part, earlier);
      return closed.flatMap(({ item, step, quote }) => (cite(entries, step, quote) && earlier[item - 1]) || []);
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

function background({ record, activity }: RunSubject, kinds: string[], inParts: boolean): Section[] {
  const task = record.steps.flatMap((step) => (inParts && step.kind === 'user' ? step.text : []));
  const ledger = activity.ledger.map(({ label, closed }) => `${label}: ${closed ? 'closed' : 'open'}`);
  return [
    ['Task', shorten(task.join('\n'), TASK_CHARACTERS)],
    ["The project's own kinds", kinds.join('\n')],
    ['Ledger', shorten([...new Set(ledger)].join('\n'), LEDGER_CHARACTERS)],
  ];
}

/** The quotes that stand, if one of them is of a call that really ran. An agent's talk opens nothing. */
function proof(quotes: z.infer<typeof Quote>[], entries: Entry[]): Evidence[] | undefined {
  const standing = quotes.flatMap(({ step, quote }) => {
    const evidence = cite(entries, step, quote);
    return evidence ? { evidence, step: entries.find(({ number }) => number === step)!.step } : [];
  });
  const ran = standing.some(({ step }) => step.kind === 'tool' && step.outcome !== 'refused');
  return ran ? standing.map(({ evidence }) => evidence) : undefined;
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
