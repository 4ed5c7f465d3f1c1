import type { Evidence } from './schema.js';
import { mask } from './secrets.js';

/** Gives the text that a piece of evidence claims to quote. */
export type SourceReader = (evidence: Evidence) => Promise<string | undefined>;

const plainLines = (text: string) => text.replaceAll('\r\n', '\n');

/**
 * No quote, no verdict: returns the evidence if its quote literally stands in the source that it names.
 * In a file, the line becomes that of the nearest occurrence. A quote may have its secrets masked.
 */
export async function checkQuote(evidence: Evidence, read: SourceReader): Promise<Evidence | undefined> {
  const quote = plainLines(evidence.quote).trim();
  const source = quote && (await read(evidence));
  if (!source) return undefined;
  const plain = plainLines(source);
  const text = plain.includes(quote) ? plain : mask(plain);
  if (!text.includes(quote)) return undefined;
  if (evidence.source !== 'code' && evidence.source !== 'base') return { ...evidence, quote };
  return { ...evidence, quote, line: nearestLine(text, quote, evidence.line ?? 1) };
}

export async function checkQuotes(evidence: Evidence[], read: SourceReader): Promise<Evidence[]> {
  const checked = await Promise.all(evidence.map((piece) => checkQuote(piece, read)));
  return checked.filter((piece) => piece !== undefined);
}

function nearestLine(text: string, quote: string, wanted: number): number {
  let best = Infinity;
  let line = 1;
  let lineEnd = text.indexOf('\n');
  for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, lineEnd + 1)) {
    for (; lineEnd >= 0 && lineEnd < at; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    if (Math.abs(line - wanted) < Math.abs(best - wanted)) best = line;
    if (line >= wanted || lineEnd < 0) break;
  }
  return best;
}
