import { expect, test } from '@jest/globals';
import { effectsOf } from './support.js';

test.each([
  ['a && b', '', 0, 'a done 0, b done 0'],
  ['a; b', '', 3, 'a done, b failed 3'],
  ['a && b', '', 1, 'a unknown, b failed'],
  ['a && b', 'bash: a: command not found', 127, 'a failed 127'],
  ['a && echo built && b', 'built', 1, 'a done 0, b failed 1'],
  ['cd x && a', 'bash: cd: x: No such file or directory', 1, ''],
  ['mkdir x && a && rm y', '', 2, 'mkdir done 0, a failed 2'],
  ['set -e; a; b', 'a: cannot open', 1, 'a failed 1'],
  ['a | b', '', 0, 'a done, b done 0'],
  ['set -o pipefail; a | tail', '', 1, 'a failed 1, tail done'],
  ['a || true', '', 0, 'a done'],
  ['a || b', '', 0, 'a done, b unknown'],
  ['a || exit 1; b', 'a: error', 1, 'a failed'],
  ['a || exit 1; b', '', 0, 'a done 0, b done 0'],
  ['a; echo "exit=$?"', 'exit=4', 0, 'a failed 4'],
  ['a | b; echo "exit=${PIPESTATUS[0]}"', 'exit=4', 0, 'a failed 4, b done'],
  ['a && echo OK || echo BAD', 'OK', 0, 'a done 0'],
  ['a && echo OK || echo BAD', 'BAD', 0, 'a failed'],
  ['if a; then b; else c; fi', '', 0, 'a done, b unknown, c unknown'],
  ['! a', '', 0, 'a failed'],
  ['a & b', '', 0, 'a done, b done 0'],
  ['trap b EXIT; a', '', 1, 'a failed 1, b done'],
  ['sudo a', '', 1, 'sudo failed 1, a failed 1'],
  ['exit 0; a', '', 0, ''],
])('%s, with %j and status %i', (command, output, status, expected) => {
  const programs = effectsOf(command, output, status).filter(({ kind, builtin }) => kind === 'ran' && !builtin);
  expect(programs.map((it) => [it.program, it.outcome, it.ownStatus].join(' ').trim()).join(', ')).toBe(expected);
});

test('a build that fails keeps the tests after it from running', () => {
  const checks = effectsOf('npx tsc && npx jest', 'a.ts(1,1): error TS2322: no', 2).flatMap((it) => it.runs?.() ?? []);
  expect(checks.map(({ tool, result }) => `${tool} ${result}`)).toContain('tsc failed');
  expect(checks.map(({ check }) => check)).not.toContain('tests');
});
