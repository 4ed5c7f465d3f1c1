import { isConditional, suspends } from '../mood.js';
import type { Pattern } from '../pattern.js';
import { reader, type Context, type Found, type Reader } from '../reader.js';

/** Gets the pattern's named groups, and may still turn the match down. */
export type Read = (groups: Partial<Record<string, string>>, context: Context) => Found;

/** The mood of these words ends at their colon. */
const SELF_CONTAINED = /^(no \w+|\S+ (can|does not need to) [^:]*|this does not [^:]*): /;

/** One way to word a report of work. The words around the match must leave it asserted. */
export const phrase = (example: string, cue: string, pattern: Pattern, read: Read): Reader =>
  reader(example, cue, (context) => {
    const { words } = context.clause;
    const match = pattern.exec(words);
    if (!match) return;
    const before = words.slice(0, match.index).replace(SELF_CONTAINED, '');
    const isReal = !suspends(before, context.sentence.box === 'ticked') && !isConditional(words.slice(match.index));
    return isReal && read(match.groups ?? {}, context);
  });

export const implying = (...parts: Parameters<typeof phrase>): Reader => ({ ...phrase(...parts), implied: true });
