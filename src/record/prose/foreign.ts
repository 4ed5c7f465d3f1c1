/** Text that stands in a description and is not its author's: other bots' summaries, quoted prompts, comments. */

interface ForeignBlock {
  /** For the notice. An author can forge the marks to hide a claim, so what is skipped is named. */
  name?: string;
  start: RegExp;
  /** Without its end the block runs to the end of the text. */
  end?: RegExp;
}

const NEXT_HEADING = /(?=^#{1,2} )/gm;

const BLOCKS: ForeignBlock[] = [
  { name: 'the prompt that Copilot quotes', start: /<!-- START COPILOT ORIGINAL PROMPT/g, end: /<\/details>/g },
  { name: 'the quoted prompt', start: /<summary>Original prompt<\/summary>/gi, end: /<\/details>/g },
  {
    name: "a dependency's release notes",
    start: /<summary>(Release notes|Changelog|Commits)<\/summary>/g,
    end: /<\/details>/g,
  },
  { start: /<!-- START COPILOT CODING AGENT TIPS/g, end: NEXT_HEADING },
  { name: "Cursor's summary", start: /<!-- CURSOR_SUMMARY -->/g, end: /<!-- \/CURSOR_SUMMARY -->/g },
  {
    name: "CodeRabbit's summary",
    start: /<!-- This is an auto-generated comment: [\w ]{1,40} by coderabbit\.ai/g,
    end: /<!-- end of auto-generated comment[^>]{0,80}>/g,
  },
  { name: "Devin's review badge", start: /<!-- devin-review-badge-begin/g, end: /devin-review-badge-end -->/g },
  { name: "Ellipsis's summary", start: /<!-- ELLIPSIS_HIDDEN -->/g, end: /<!-- ELLIPSIS_HIDDEN -->/g },
  { name: "Greptile's summary", start: /<!-- greptile_comment -->/g, end: /<!-- \/greptile_comment -->/g },
  {
    name: "cubic's summary",
    start: /<!-- This is an auto-generated description by cubic/g,
    end: /<!-- End of auto-generated description by cubic[^>]{0,9}>/g,
  },
  { name: "CodeAnt's description", start: /^[#* ]{0,9}CodeAnt-AI Description/gm },
  { name: "another bot's summary", start: /^#{1,3} Summary by (Sourcery|cubic|CodeRabbit)/gim, end: NEXT_HEADING },
  { name: 'an earlier report of sayso', start: /<!-- sayso[: ]/g },
];

/** Marks around nothing that a reader would take as said. One that is never closed is plain text. */
const SILENT: [start: string, end: string][] = [
  ['<!--', '-->'],
  ['~~', '~~'],
  ['<del>', '</del>'],
  ['<blockquote>', '</blockquote>'],
  ['<pre>', '</pre>'],
];

const LAYOUT_TAG = /<\/?(details|summary|br|hr|p|div|ul|ol|li|h\d|a|img|picture|source|sub|sup)\b[^<>]{0,2000}>/gi;

/** Line breaks keep every offset, and end the sentence before them. */
const blank = (text: string) => '\n'.repeat(text.length);

/** Blanks what is not the author's own visible words, and keeps the text's length. */
export function ownWords(source: string): { text: string; skipped: string[] } {
  const skipped = new Set<string>();
  if (!/<|~~|Summary by|CodeAnt/i.test(source)) return { text: source, skipped: [] };
  let text = source;
  for (const { name, start, end } of BLOCKS) {
    const cut = blankAll(text, (from) => {
      const opening = find(start, text, from);
      return opening && [opening[0], (end && find(end, text, opening[1]))?.[1] ?? text.length];
    });
    if (name && cut !== text) skipped.add(name);
    text = cut;
  }
  for (const [start, end] of SILENT) {
    const outsideCode = maskCode(text).replace(/~{3,}/g, blank);
    text = blankAll(text, (from) => {
      const opening = outsideCode.indexOf(start, from);
      const closing = opening < 0 ? -1 : outsideCode.indexOf(end, opening + start.length);
      return closing < 0 ? undefined : [opening, closing + end.length];
    });
  }
  const outsideCode = maskCode(text);
  return { text: blankAll(text, (from) => find(LAYOUT_TAG, outsideCode, from)), skipped: [...skipped] };
}

/** Fills code spans with a letter, so that nothing in them is taken for punctuation or a word. Keeps the length. */
export const maskCode = (text: string): string =>
  text.replace(/`[^`\n]{1,500}(\n[^`\n]{1,200})?`/g, (span) => `\`${'x'.repeat(span.length - 2)}\``);

type Span = [start: number, end: number];

function find(pattern: RegExp, text: string, from: number): Span | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  return match ? [match.index, match.index + match[0].length] : undefined;
}

function blankAll(text: string, next: (from: number) => Span | undefined): string {
  let result = '';
  for (let span = next(0); span; span = next(span[1])) {
    result += text.slice(result.length, span[0]) + blank(text.slice(...span));
  }
  return result + text.slice(result.length);
}

/** The hosts in Copilot's notice that its firewall blocked the agent. */
export function blockedHosts(description: string): string[] {
  const notice = description.indexOf('Firewall rules blocked me');
  if (notice < 0) return [];
  const listed = description.slice(notice).matchAll(/^> - `(?:https?:\/\/)?([\w.-]{1,253})/gm);
  return [...new Set([...listed].map(([, host = '']) => host))];
}
