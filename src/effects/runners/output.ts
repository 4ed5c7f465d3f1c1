import { stripVTControlCharacters } from 'node:util';
import type { Line } from './types.js';

/** No result stands further into a line than this, and the bound keeps every pattern cheap. */
const LINE_LENGTH = 300;
/** What Maven, mise, Turborepo, pnpm and Compose put before each line of a task. */
const TASK_PREFIX =
  /^(\[(?!OK\]|doctest\]|\d+%)[\w:@/.-]+\] |[\w@/.-]+:[a-z][\w:-]*: |[\w@.-]+\/[\w/.-]+ [a-z][\w:-]*: |[\w-]+[-_]\d +\| )/;

/** The lines of a step's output, without those that its command only echoed. */
export function outputLines(output: string, command: string): Line[] {
  const echoes = /\b(echo|printf|cat)\b/.test(command) ? command.slice(0, 10_000) : '';
  return output
    .split(/[\r\n]+/)
    .map((whole) => {
      const raw = whole.slice(0, LINE_LENGTH).trim();
      const plain = raw.includes('\x1b') ? stripVTControlCharacters(raw).trim() : raw;
      return { raw, text: TASK_PREFIX.test(plain) ? plain.replace(TASK_PREFIX, '').trim() : plain };
    })
    .filter(({ text }) => text !== '' && !echoes.includes(text));
}
