import { expect, test } from '@jest/globals';
import { Invariant } from '../../src/policy/invariant.js';
import { pathMatches } from '../../src/policy/protects.js';

test.each([
  ['src', 'src/a/b.py', true],
  ['src', 'srcs/b.py', false],
  ['src/*.py', 'src/a/b.py', false],
  ['**/*.{py,go}', '.hidden/b.go', true],
  ['**/b.py', 'b.py', true],
  ['app/[id]/*.ts', 'app/[id]/page.ts', true],
  [`${'*a'.repeat(30)}*b`, 'a'.repeat(200), false],
])('%s covers %s: %s', (pattern, path, expected) => expect(pathMatches(pattern, path)).toBe(expected));

test('a glob whose choices multiply is refused', () => {
  const note = (glob: string) => ({ invariant: 'a', reason: 'b', run: 'c', files: glob.repeat(30) });
  expect([note('a'), note('{a,b}')].map((value) => Invariant.safeParse(value).success)).toEqual([true, false]);
});
