import { quoted } from './ledger.js';
import type { Captures } from './patterns.js';

const NAME = /\{(\w+)(?:\.\.\.)?\}/g;

/** A label with its names filled in. */
export function fillLabel(template: string, captures: Captures): string {
  const given = (part: string) => [...part.matchAll(NAME)].every(([, name]) => captures[name!]);
  return template
    .replace(/\[([^\]]*)\]/g, (_, part: string) => (given(part) ? part : ''))
    .replace(NAME, (_, name: string) => `\`${captures[name]?.[0]?.replaceAll('`', "'") ?? name.toUpperCase()}\``);
}

/** A pattern as a command to paste. A name that is not known stands in capitals. */
export function fillCommand(pattern: string, captures: Captures): string {
  const hasOthers = Object.keys(captures).some((name) => name === 'port');
  const words = pattern
    .replace(/ -\S+[ =]\{(\w+)(?:\.\.\.)?\}/g, (flag, name: string) =>
      captures[name] || (name === 'id' && !hasOthers) ? flag : '',
    )
    .split(' ')
    .map((word) =>
      word
        .split('=')
        .map((side) => side.split('|')[0])
        .join(word.includes('={') ? ' ' : '='),
    )
    .filter((word, at, all) => !all.slice(0, at).some((earlier) => earlier.startsWith(`${word} `)))
    .map((word) =>
      word.replaceAll('*', '').replace(NAME, (_, name: string) => quoted(captures[name]?.[0] ?? name.toUpperCase())),
    );
  const command = words.join(' ');
  return command
    .replace(/^request (\w+) (?=repos|orgs|user)/, 'gh api -X $1 ')
    .replace(/^request (\w+) /, 'curl -X $1 ');
}
