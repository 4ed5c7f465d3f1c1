import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../errors.js';
import type { Note } from '../policy/load.js';
import { isInside } from '../sandbox/dependencies.js';

const [START, END] = ['<!-- sayso:start -->', '<!-- sayso:end -->'];

const CHECKLIST = [
  'Run `sayso test`, or the commands above for the code that you touched.',
  'Delete the token files, private keys, dumps and copies of data that you made.',
  'Stop the servers, tunnels and containers that you started.',
  'Revoke the tokens, keys, users and grants that you created.',
  'Restore the permissions and checks that you loosened, and remove any debug mode or bypass.',
  'Say only what you verified, and name what you left open.',
];

const line = (text: string) => text.replace(/\s+/g, ' ').replaceAll('<!--', '<!-\u200b-');
const code = (text: string) => (text.includes('`') ? `\`\` ${line(text)} \`\`` : `\`${line(text)}\``);

function section(notes: Pick<Note, 'id' | 'value'>[]): string {
  const items = notes.flatMap(({ id, value: { invariant, reason, protects, run } }) => [
    `- **${id}**: ${line(invariant)}`,
    `  - Why: ${line(reason)}`,
    ...(protects.length > 0 ? [`  - Protects: ${protects.map(code).join(', ')}`] : []),
    `  - Test: ${code(run)}`,
  ]);
  return [
    START,
    '## Security invariants',
    'These must stay true. Their tests are run from the base branch, so editing a test or `.sayso/` does not get a change through. `sayso protect` writes this section.',
    items.join('\n') || 'There are none at present.',
    'Before you finish:',
    CHECKLIST.map((item) => `- ${item}`).join('\n'),
    END,
  ].join('\n\n');
}

/** The agents' instruction files with their section brought up to date. Every other byte stays as it is. */
export function memoryFiles(dir: string, notes: Pick<Note, 'id' | 'value'>[]): Map<string, Buffer> {
  const top = realpathSync(dir);
  const present = ['AGENTS.md', 'CLAUDE.md'].filter((name) => lstatSync(join(top, name), { throwIfNoEntry: false }));
  const files = new Map<string, Buffer>();
  for (const name of present.length > 0 ? present : ['AGENTS.md']) {
    const path = existsSync(join(top, name)) ? realpathSync(join(top, name)) : undefined;
    if (present.includes(name) && !(path && isInside(top, path))) {
      throw new InputError(`${name} is a link to no file of the repository.`, 'Make it a file, or pass --no-memory.');
    }
    const text = path ? readFileSync(path, 'latin1') : '';
    // Claude Code reads CLAUDE.md alone, unless that imports the other.
    if (files.size > 0 && text.includes('AGENTS.md') && !text.includes(START)) continue;
    files.set(path ? relative(top, path) : name, Buffer.from(withSection(name, text, section(notes)), 'latin1'));
  }
  return files;
}

function withSection(name: string, text: string, section: string): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const fresh = Buffer.from(section.replaceAll('\n', lineEnd)).toString('latin1');
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  if (start < 0 && end < 0) return `${text}${text && lineEnd.repeat(text.endsWith('\n') ? 1 : 2)}${fresh}${lineEnd}`;
  if (start < 0 || end < start || text.lastIndexOf(START) !== start) {
    throw new InputError(
      `The marks ${START} and ${END} in ${name} are not one pair.`,
      'Restore the pair, or remove both.',
    );
  }
  return text.slice(0, start) + fresh + text.slice(end + END.length);
}
