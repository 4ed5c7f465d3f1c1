import { citeStep, quotableText, type Step, type ToolStep } from '../../../record/types.js';
import type { Evidence } from '../../../report/schema.js';
import { mask } from '../../../report/secrets.js';

/** In characters. Of anything longer, the start and the end are shown. */
const SHOWN = { user: 2000, prose: 400, reasoning: 200, call: 4000, edit: 400, output: 700 };
const QUOTE = { shortest: 12, longest: 600 };

/** A step as the model sees it. Steps are numbered through all the logs. */
export interface Entry {
  number: number;
  step: Step;
  text: string;
  /** The part of `text` that shows a call, without its output. */
  call: string;
}

export function toEntry(step: Step, index: number): Entry {
  const number = index + 1;
  if (step.kind !== 'tool') {
    return { number, step, call: '', text: `${step.kind}: ${clip(step.text, SHOWN[step.kind])}` };
  }
  const call = showCall(step);
  const touchesFiles = step.role === 'read' || (step.role === 'edit' && step.outcome !== 'failed');
  const output = touchesFiles ? '' : clip(step.output, SHOWN.output);
  const outcome = step.outcome === 'ok' || step.outcome === 'unknown' ? '' : `(${step.outcome})`;
  return { number, step, call, text: [call, output.replace(/^(?=.)/gm, '> '), outcome].filter(Boolean).join('\n') };
}

/** A repeat keeps its place, since opening something again undoes having closed it. */
export function transcribe(entries: Entry[]): string {
  const firstWith = new Map(entries.toReversed().map(({ text, number }) => [text, number]));
  return entries
    .map(({ text, number }) => `[${number}] ${firstWith.get(text) === number ? text : `as [${firstWith.get(text)}]`}`)
    .join('\n');
}

export function clip(unmasked: string, most: number): string {
  const text = mask(unmasked).trim();
  return text.length <= most ? text : `${text.slice(0, most / 2)} … ${text.slice(-most / 2)}`;
}

function showCall({ tool, command, files, input, delegate }: ToolStep): string {
  if (command) return `$ ${clip(command, SHOWN.call)}`;
  if (!files?.length) return `${tool} ${clip(JSON.stringify(input) ?? '', delegate ? SHOWN.prose : SHOWN.call)}`;
  return files
    .map(({ action, path, to = '', removed, added = '' }) => {
      const before = removed ? `replaced:\n${clip(removed, SHOWN.edit)}\nwith:\n` : '';
      return `${action} ${path} ${to}\n${before}${clip(added, SHOWN.edit)}`.trim();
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
