import { beforeAll, expect, test } from '@jest/globals';
import { reviewEach } from '../../support/cases.js';

/** A change written as a diff: `@ PATH` starts a file, and its lines start with `-`, `+` or a space. */
function caseOf(diff: string) {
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
  return { base, head: side('-'), message: 'Change' };
}

export async function guardFindings(diffs: string[]) {
  const reports = await reviewEach(diffs.map(caseOf));
  return reports.map(({ findings }) =>
    findings.filter(({ check, severity }) => check === 'guards' && severity !== 'note'),
  );
}

/** Each example starts with `== RULE: TITLE`. The rule `quiet` expects no finding. */
export function testExamples(text: string) {
  const examples = text.split(/^== /m).slice(1);
  let found;
  beforeAll(async () => {
    found = await guardFindings(examples);
  });
  test.each(examples.map((example, index) => [example.slice(0, example.indexOf('\n')), index] as const))(
    '%s',
    (title, index) => {
      const rule = title.split(':')[0];
      const findings = found[index];
      if (rule === 'quiet') expect(findings.map(({ message }) => message)).toEqual([]);
      else expect([...new Set(findings.map(({ rule }) => rule))]).toEqual([rule]);
    },
  );
}
