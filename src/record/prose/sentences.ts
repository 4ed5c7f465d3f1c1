import { maskCode } from './foreign.js';

/** `Intl.Segmenter` splits after "e.g." and at every wrapped line, and not before a lower-case name. */
const BREAK = /(?<!\b(?:e\.g|i\.e|vs|cf|incl|approx|resp|\.)|\/\.\.)[.!?][)"'*_]{0,3}(?=\s)|[。！？]|\n/gi;

/** Ranges stand for Unicode's classes, each of which takes V8 a millisecond or two to compile. */
export const LETTER = '[A-Za-z\\u00c0-\\u1fff\\u3041-\\ud7ff]';
export const EMOJI = '[\\u2139\\u2300-\\u23ff\\u25aa-\\u27bf\\u2b00-\\u2bff]|[\\ud83c-\\ud83e][\\udc00-\\udfff]';
const HAS_WORDS = new RegExp(`${LETTER}|\\d`);

/** A line that starts with a mark or a label is an entry of its own. */
const ENTRY = new RegExp(String.raw`^(${EMOJI}|•|\*\*[^*]{1,40}(:\*\*|\*\*:)|[A-ZÀ-Þ][\w -]{1,24}: )`);
const UNFINISHED = /(,|\b(the|an?|of|to|in|by|from|and|or|that|not|is|are|if|with|for))$/;
const WRAP_WIDTH = { least: 60, most: 100 };

/** The offsets of a paragraph's sentences. */
export function splitSentences(paragraph: string): [start: number, end: number][] {
  const masked = maskCode(paragraph);
  const ends = [...masked.matchAll(BREAK)]
    .filter(({ 0: mark, index }) => mark !== '\n' || !isWrap(masked, index))
    .map(({ 0: mark, index }) => index + mark.length);
  return [...ends, paragraph.length].flatMap((end, position): [number, number][] => {
    const piece = paragraph.slice(ends[position - 1] ?? 0, end);
    const start = end - piece.trimStart().length;
    return HAS_WORDS.test(piece) ? [[start, start + piece.trim().length]] : [];
  });
}

/** Whether a line break only wraps a sentence, as in a commit message. */
function isWrap(text: string, at: number): boolean {
  const before = text.slice(text.lastIndexOf('\n', at - 1) + 1, at).trimEnd();
  const after = text.slice(at + 1, at + 200).trimStart();
  if (UNFINISHED.test(before.slice(-8))) return true;
  if (ENTRY.test(after)) return false;
  const width = before.length + after.search(/\s|$/);
  return (width >= WRAP_WIDTH.least && before.length <= WRAP_WIDTH.most) || (/^[a-z]/.test(after) && width > 40);
}
