import { oneLine, printable } from './printable.js';

// GitHub finds mentions, links and references after it has read the Markdown, so a backslash does not stop them.
const LIVE_WORD = /@|\/\/|mailto:|www\.|#\d|GH-\d|\b(?=[a-f]{0,39}\d)[\da-f]{7,40}\b|:[\w+-]{1,40}:/i;

const longestRun = (text: string) => (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** A code span, inside which nothing is live. */
export function code(text: string): string {
  const line = oneLine(text) || '""';
  const ticks = '`'.repeat(longestRun(line) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** Untrusted text as one line of Markdown that shows it and does nothing else. Names between backticks stay code. */
export function prose(text: string): string {
  const spans: { isCode: boolean; text: string }[] = [];
  for (const [token, name] of oneLine(text).matchAll(/`([^`]+)`|[^\s`]+|[\s`]/g)) {
    const isCode = name !== undefined || LIVE_WORD.test(token);
    const last = spans.at(-1);
    // Two code spans that touch would be read as one longer run of backticks.
    if (last?.isCode === isCode) last.text += name ?? token;
    else spans.push({ isCode, text: name ?? token });
  }
  return spans
    .map(({ isCode, text }) => (isCode ? code(text) : escape(text)))
    .join('')
    .replace(/^(\d*)([-+=.)])/, '$1\\$2');
}

const escape = (text: string) => text.replace(/[\\*_[\]<>&#|~$!]/g, '\\$&').replaceAll('`', '&#96;');

export function fence(text: string, language = ''): string {
  const ticks = '`'.repeat(Math.max(3, longestRun(text) + 1));
  return `${ticks}${language}\n${printable(text).replace(/\n$/, '')}\n${ticks}`;
}

/** `summary` must be sayso's own words: it is HTML. */
export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

export const paragraphs = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

/** A path as part of a URL that can stand between Markdown's parentheses. */
export const urlPath = (path: string): string =>
  [...Buffer.from(path)]
    .map((byte) => String.fromCharCode(byte))
    .map((char) => (/[\w./-]/.test(char) ? char : `%${char.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`))
    .join('');
