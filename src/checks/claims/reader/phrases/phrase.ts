import { isReal } from '../mood.js';
import type { Pattern } from '../pattern.js';
import { reader, type Context, type Found, type Reader } from '../reader.js';

/** Gets the pattern's named groups, and may still turn the match down. */
export type Read = (groups: Partial<Record<string, string>>, context: Context) => Found;

/** One way to word a report of work. The words around the match must leave it asserted. */
export const phrase = (example: string, cue: string, pattern: Pattern, read: Read): Reader =>
  reader(example, cue, (context) => {
    const { words } = context.clause;
    const match = pattern.exec(words);
    return match && isReal(words, match.index, context.sentence) ? read(match.groups ?? {}, context) : undefined;
  });

export const implying = (...parts: Parameters<typeof phrase>): Reader => ({ ...phrase(...parts), implied: true });
