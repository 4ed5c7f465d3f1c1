import { expect, test } from '@jest/globals';
import { beside } from '../../../src/checks/boundary/beside.js';
import { gatherCases } from '../../../src/checks/boundary/cases/gather.js';
import { judge } from '../../../src/checks/boundary/outcome.js';

/** The outcome of a command that printed this, for a note that names the `cases`. */
function outcomeOf(output: string, cases: string[] = [], status = Number(/not ok|Error|refused/.test(output))) {
  const run = { output, status, timedOut: false, timeout: 1, cases: gatherCases(output, []) };
  const judgedAgain = ({ expected, excused = [] }: any) => judge(run, expected, (name) => !excused.includes(name));
  return { ...judge(run, cases), judgedAgain };
}

test.each([
  ['runs nothing', outcomeOf(''), 'nothing shows that a test case ran'],
  ['skips everything', outcomeOf('ok 1 - a # SKIP no database'), 'skipped'],
  ['leaves out a recorded case', outcomeOf('ok 1 - a', ['a', 'b']), 'its case `b` did not run'],
  ['needs a missing program', outcomeOf('sh: 1: runner: not found', [], 127), 'could not run'],
])('a test that %s is an error', (_, outcome, cause) => {
  expect(outcome).toMatchObject({ status: 'error', detail: expect.stringContaining(cause) });
});

test('a flood of output is cut, and its secrets are masked', () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const { status, output } = outcomeOf(`${'y\n'.repeat(20_000)}${token}\nnot ok 1 - a`);
  expect([status, output.length < 7000, output.includes(token)]).toEqual(['broken', true, false]);
});

test('a deep stack trace does not crowd out its cause', () => {
  expect(outcomeOf(`StackOverflowError\n${'\tat a.B.c(B.java:1)\n'.repeat(1000)}`).output).toMatch(
    /^StackOverflowError\n/,
  );
});

test.each([
  ['# pass 1\n# fail 1\n# skipped 0', 'broken'],
  ['ok 3 - c\n1..3\n# pass 2\n# fail 1', 'broken'],
  ['FAIL\tapp/a\t0.1s\nok  \tapp/b\t0.1s\nFAIL', 'broken'],
  ['1 failed, 2 passed in 0.1s\nok 1 - reads a summary\n# pass 1\n# fail 0', 'held'],
])('with a status of 0, the output %j is %s', (output, status) => {
  expect(outcomeOf(output, [], 0).status).toBe(status);
});

const passing = (names: string) => outcomeOf([...names].map((name, at) => `ok ${at + 1} - ${name}`).join('\n'));

test.each([
  ['a row is added', 'ab', 'ab', 'abc', '3 test cases passed.'],
  ['a row is renamed', 'ab', 'ab', 'ac', '`b` ran on the base branch, and did not run with this change.'],
  ['rows share a title', 'aa', 'aa', 'a', '`a` ran on the base branch, and did not run as often with this change.'],
  ['a name differs in each run', 'ax', 'ay', 'az', '2 test cases passed.'],
  ['such a case is lost', 'ax', 'ay', 'a', '`x` ran on the base branch, and did not run with this change.'],
])("beside the base branch's cases, where %s", (_, base, again, head, detail) => {
  expect(beside(passing(head), passing(base), { again: passing(again) }).detail).toBe(detail);
});

const FAILS_A = 'not ok 1 - a\nok 2 - b';

test.each([
  ['the same case fails', FAILS_A, FAILS_A, 'broken inherited', '`a` failed'],
  ['one of two is mended', 'not ok 1 - a\nnot ok 2 - b', FAILS_A, 'broken inherited', '`a` failed'],
  ['a further case fails', FAILS_A, 'not ok 1 - a\nnot ok 2 - b', 'broken own', '`b` failed'],
  ['a passing case is lost', FAILS_A, 'not ok 1 - a', 'error own', ''],
  ['a recorded case is gone from both', 'ok 1 - b', 'ok 1 - b', 'error inherited', '`a` did not run'],
  ['a recorded case is skipped in both', 'ok 1 - a # SKIP\nok 2 - b', 'ok 1 - a # SKIP\nok 2 - b', 'error both', ''],
  ['a service is down for both', 'connection refused', 'connection refused', 'error both', 'refused'],
  ['only the head can run it', 'ImportError: x', FAILS_A, 'broken own', '`a` failed'],
])('where the base branch fails too, and %s', (_, base, head, expected, words) => {
  const { status, failsOnBase, inherited, detail } = beside(outcomeOf(head, ['a']), outcomeOf(base, ['a']));
  expect(`${status} ${inherited ? 'inherited' : failsOnBase ? 'both' : 'own'}`).toBe(expected);
  expect(detail).toContain(words);
});
