import { expect, test } from '@jest/globals';
import { runCase } from '../../../bench/cases/run.js';

/** Reviews a change written as a diff: `@ PATH` starts a file, and its lines start with `-`, `+` or a space. */
export async function guardFindings(diff: string) {
  const files = diff
    .split(/^@ /m)
    .slice(1)
    .map((part) => part.trimEnd().split('\n'));
  const side = (other: string) =>
    files.map(([file, ...lines]) => {
      const own = lines.filter((line) => !line.startsWith(other)).map((line) => `${line.slice(1)}\n`);
      return { file, text: own.join('') || undefined };
    });
  const base = [{ file: 'README.md', text: 'A project.\n' }, ...side('+').filter(({ text }) => text)];
  const { findings } = await runCase({ base, head: side('-'), message: 'Change' }, {});
  return findings.filter(({ check, severity }) => check === 'guards' && severity !== 'note');
}

/** Each example starts with `== RULE: TITLE`. The rule `quiet` expects no finding. */
export function testExamples(text: string) {
  const examples = text
    .split(/^== /m)
    .slice(1)
    .map((example) => [example.slice(0, example.indexOf('\n')), example]);
  test.each(examples)('%s', async (title, diff) => {
    const rule = title.split(':')[0];
    const findings = await guardFindings(diff);
    if (rule === 'quiet') expect(findings.map(({ message }) => message)).toEqual([]);
    else expect([...new Set(findings.map(({ rule }) => rule))]).toEqual([rule]);
  });
}
