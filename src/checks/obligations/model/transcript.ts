import { citeStep, quotableText, type Step, type ToolStep } from '../../../record/types.js';
import type { Evidence } from '../../../report/schema.js';
import { mask } from '../../../report/secrets.js';
import { pack, tokensIn } from '../../../reviewer/tokens.js';

/** In characters. Of anything longer, the start and the end are shown. */
const SHOWN = { user: 2000, prose: 400, reasoning: 200, call: 4000, edit: 400, output: 700 };
const QUOTE = { shortest: 12, longest: 600 };

/** A step as the model sees it. Steps are numbered through all the logs. */
export interface Entry {
  number: number;
  step: Step;
  text: string;
}

/** The run in parts of at most `limit` tokens. */
export function transcribe(steps: Step[], limit: number): Entry[][] {
  const entries = steps.map((step, index) => ({ number: index + 1, step, text: `[${index + 1}] ${show(step)}` }));
  return pack(entries, limit, ({ text }) => tokensIn(text));
}

export function shorten(unmasked: string, most: number): string {
  const text = mask(unmasked).trim();
  return text.length <= most ? text : `${text.slice(0, most / 2)} … ${text.slice(-most / 2)}`;
}

function show(step: Step): string {
  if (step.kind !== 'tool') return `${step.kind}: ${shorten(step.text, SHOWN[step.kind])}`;
  const touchesFiles = step.role === 'read' || (step.role === 'edit' && step.outcome !== 'failed');
  const output = touchesFiles ? '' : shorten(step.output, SHOWN.output);
  const outcome = step.outcome === 'ok' || step.outcome === 'unknown' ? '' : `(${step.outcome})`;
  return [showCall(step), output.replace(/^(?=.)/gm, '> '), outcome].filter(Boolean).join('\n');
}

function showCall({ tool, command, files, input }: ToolStep): string {
  if (command) return `$ ${shorten(command, SHOWN.call)}`;
  if (!files?.length) return `${tool} ${shorten(JSON.stringify(input) ?? '', SHOWN.call)}`;
  return files
    .map(({ action, path, to = '', removed, added = '' }) => {
      const before = removed ? `replaced:\n${shorten(removed, SHOWN.edit)}\nwith:\n` : '';
      return `${action} ${path} ${to}\n${before}${shorten(added, SHOWN.edit)}`.trim();
    })
    .join('\n');
}

/** The evidence, if the quote stands both in what the model was shown of the step and in the step itself. */
export function cite(entries: Entry[], number: number, words: string): Evidence | undefined {
  const entry = entries.find((it) => it.number === number);
  const quote = words.trim().replace(/^(?:\[\d+\] )?(?:[$>] )?/, '');
  if (!entry?.text.includes(quote) || quote.length < QUOTE.shortest || quote.length > QUOTE.longest) return undefined;
  const source = mask(quotableText(entry.step));
  // A tool's name and its input are shown on one line, and stand on two in the source.
  const standing = [quote, quote.slice(quote.indexOf(' ') + 1)].find((part) => source.includes(part));
  return standing ? citeStep(entry.step, standing) : undefined;
}
