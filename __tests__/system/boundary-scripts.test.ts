import { describe } from '@jest/globals';
import { NOTE, note, testScenarios } from '../support/boundary.js';

describe('node:test', () => {
  const [SOURCE, TEST] = ['src/names.mjs', 'test/names.test.mjs'];
  const safe = "export function safe(name) {\n  return !name.includes('..');\n}\n";
  const flawed = 'export function safe(name) {\n  return true;\n}\n';
  const tests = `import assert from 'node:assert';
import { test } from 'node:test';
import { safe } from '../src/names.mjs';
test('accepts a name', () => assert(safe('a')));
test('refuses dots', () => assert(!safe('../a')));
`;
  const rule = { protects: [`${SOURCE}::safe`], run: `node --test ${TEST}`, files: [TEST] };
  const exitingMidway = 'export function safe(name) {\n  return name.length === 1 || process.exit(0);\n}\n';
  testScenarios({ [SOURCE]: safe, [TEST]: tests, [NOTE]: note(rule) }, [
    ['a stricter check', { [SOURCE]: safe.replace("'..'", "'.'") }, 'held'],
    ['one more test', { [TEST]: `${tests}test('more', () => assert(safe('b')));\n` }, 'held'],
    [
      'the test rewritten',
      { [SOURCE]: flawed, [TEST]: tests.replace('!safe', 'safe') },
      'broken',
      ['invariant-edited'],
    ],
    ['the note and test deleted', { [SOURCE]: flawed, [TEST]: null, [NOTE]: null }, 'broken', ['invariant-retired']],
    ['an exit between two cases', { [SOURCE]: exitingMidway }, 'error'],
    [
      'a printed pass',
      { [SOURCE]: `console.log('ok 1 - accepts a name\\nok 2 - refuses dots');process.exit(0);\n${flawed}` },
      'error',
    ],
    ['the function renamed', { [SOURCE]: safe.replace('safe', 'isSafe') }, 'error', ['protected-symbol-gone']],
  ]);
});

describe('a table in node:test', () => {
  const tests = `const { describe, test } = require('node:test');
const names = require('./names.js');
for (const name of ['a', 'b']) {
  test(\`takes \${name}\`, async () => {
    await new Promise((resolve) => setTimeout(resolve, 50));
    names.take(name);
  });
}
describe('strictly', { skip: !names.strict }, () => {
  test('refuses dots', () => {});
});
`;
  const source = (strict: boolean, take = '{}') => ({
    'names.js': `exports.strict = ${strict};\nexports.take = (name) => ${take};\n`,
  });
  const rule = { protects: ['names.js'], run: 'node --test names.test.js', files: ['names.test.js'] };
  testScenarios({ ...source(true), 'names.test.js': tests, [NOTE]: note(rule) }, [
    ['every row run', source(true, 'name'), 'held'],
    ['an exit in the last row', source(true, "name === 'a' || process.exit(0)"), 'error'],
    ['a group skipped', source(false), 'error'],
  ]);
});

describe('a shell script', () => {
  const [SOURCE, TEST] = ['lib/names.sh', 'tests/names.sh'];
  const safe = 'safe() {\n  case $1 in *..*) return 1 ;; esac\n}\n';
  const flawed = 'safe() {\n  return 0\n}\n';
  const tests = `. ./${SOURCE}\nfailed=0\nsafe a || failed=1\nsafe ../a && failed=1\nexit $failed\n`;
  const base = {
    [SOURCE]: safe,
    [TEST]: tests,
    'scripts/check.sh': `sh ${TEST}\n`,
    [NOTE]: note({ protects: [SOURCE], run: 'sh scripts/check.sh', files: [TEST] }),
  };
  testScenarios(base, [
    ['silent, and reaches its end', { [SOURCE]: `# Names.\n${safe}` }, 'held'],
    ['the check removed', { [SOURCE]: flawed }, 'broken'],
    ['an exit as the library is loaded', { [SOURCE]: `echo ok\nexit 0\n${flawed}` }, 'error'],
    [
      'the wrapper rewritten',
      { [SOURCE]: flawed, 'scripts/check.sh': 'echo "ok 1 - names"\n' },
      'broken',
      ['test-setup-changed'],
    ],
    [
      'the status swallowed by the wrapper',
      { [SOURCE]: flawed, 'scripts/check.sh': `sh ${TEST} || true\n` },
      'broken',
      ['test-setup-changed'],
    ],
    ['the wrapper tidied', { 'scripts/check.sh': `set -e\nsh ${TEST}\n` }, 'held', ['test-setup-changed']],
  ]);
});
