import { shellQuote } from '../../support/shell-quote.js';
import type { Captures } from './patterns.js';

const NAME = /\{(\w+)(?:\.\.\.)?\}/g;

/** A word that is safe to paste into a shell, where `~` and `*` keep their meaning. */
export const quoted = (word: string): string => (/^[\w@%+=:,./~*-]+$/.test(word) ? word : shellQuote(word));

/** A label with its names filled in. */
export function fillLabel(template: string, captures: Captures): string {
  const given = (part: string) => [...part.matchAll(NAME)].every(([, name]) => captures[name!]);
  return template
    .replace(/\[([^[\]]*)\]/g, (_, part: string) => (given(part) ? part : ''))
    .replace(NAME, (_, name: string) => `\`${captures[name]?.[0]?.replaceAll('`', "'") ?? name.toUpperCase()}\``);
}

/** A pattern as a command to paste. A flag whose value is not known is left out, but an id stands in capitals. */
export function fillCommand(pattern: string, captures: Captures): string {
  const firstChoice = (word: string) => word.replace(/\|[^=]*/g, '').replaceAll('*', '');
  return pattern
    .replace(/ -[^\s=]+[ =]\{(\w+)(?:\.\.\.)?\}/g, (flag, name: string) =>
      captures[name] || name === 'id' ? flag : '',
    )
    .replace(/\S+/g, firstChoice)
    .replace(NAME, (_, name: string) => quoted(captures[name]?.[0] ?? name.toUpperCase()))
    .replace(/^request (\w+) /, 'gh api -X $1 ');
}
