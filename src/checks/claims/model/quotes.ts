import * as z from 'zod';
import type { Evidence } from '../../../report/schema.js';
import { few, phrase } from '../../../reviewer/shapes.js';
import { uniqueBy } from '../../../support/unique-by.js';
import { placeOf } from './listing.js';
import type { Excerpt, ShownLine } from './types.js';

export const Citations = few(z.object({ from: phrase(), quote: phrase() }));
export type Citations = z.infer<typeof Citations>;

/** A shorter part of a line would stand almost anywhere. */
const SHORTEST_QUOTE = 6;

/** Finds each quote in the excerpt that it names. One that is not there discredits them all. */
export function locate(citations: Citations, excerpts: Excerpt[]): Evidence[] | undefined {
  const found = citations.map(({ from, quote }) => {
    const title = bare(from);
    const named = [
      ...excerpts.filter((excerpt) => bare(excerpt.title) === title),
      ...excerpts.filter(({ lines }) => lines[0]?.path === title.split('::')[0]),
    ];
    return named.map(({ lines }) => find(quote, lines)).find(Boolean);
  });
  if (!found.every((pieces) => pieces !== undefined)) return undefined;
  return uniqueBy(found.flat(), placeOf);
}

const bare = (title: string) => title.replace(/^#* *| \(new\)$|`/g, '');

/** The quote's lines in a row, with or without their marks. The head's lines are tried before the removed ones. */
function find(quote: string, shown: ShownLine[]): Evidence[] | undefined {
  const parts = quote.split('\n').flatMap((part) => part.trim().replace(/^[+-]\s*|…$/g, '') || []);
  const current = shown.filter(({ source }) => source === 'code');
  for (const lines of quote.startsWith('-') ? [shown, current] : [current, shown]) {
    const start = lines.findIndex((_, at) => parts.every((part, next) => lines[at + next]?.text.includes(part)));
    const pieces = parts.flatMap((part, next) => {
      const line = start < 0 ? undefined : lines[start + next];
      if (!line || !/\w/.test(part) || (part.length < SHORTEST_QUOTE && part !== line.text.trim())) return [];
      return { source: line.source, path: line.path, line: line.line, quote: part };
    });
    if (pieces.length > 0) return pieces;
  }
  return undefined;
}
