// Control characters can rewrite a terminal, and direction marks can make text read as something else.
import { shorten } from '../support/shorten.js';

const INVISIBLE = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Untrusted text with nothing left in it that a terminal or a workflow runner would obey. */
export const printable = (text: string): string =>
  text
    .replaceAll('\r\n', '\n')
    .replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`)
    // The runner reads `##[name]` anywhere in a line, and `::name::` at its start.
    .replaceAll('##[', '##\u200b[')
    .replace(/^([^\S\n\r\u2028\u2029]*):(?=:)/gm, '$1:\u200b');

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ').trim();

/** The first lines of a quote, each of a readable length. */
export function excerpt(text: string, maxLines = 8): string[] {
  const lines = printable(text).split('\n');
  const shown = lines.slice(0, maxLines).map((line) => shorten(line, 240));
  return lines.length > maxLines ? [...shown, '…'] : shown;
}

/** JSON that means the same and holds no workflow command. */
export const printableJson = (value: unknown): string => JSON.stringify(value, null, 2).replaceAll('##[', '##\\u005b');
