import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readJUnit } from '../../../src/checks/boundary/cases/junit.js';
import { printedCases } from '../../../src/checks/boundary/cases/printed.js';

const brief = (cases) => cases.map(({ name, outcome }) => `${outcome} ${name}`);

test('a JUnit report gives its cases and a run', () => {
  const { run, cases } = readJUnit(
    'unit.xml',
    `<?xml version="1.0"?><testsuites><testsuite><testsuite>
      <testcase classname="A" name="a &lt; b"/><testcase classname="A" name="1"><skipped/></testcase></testsuite>
      <testcase name="c"><failure/></testcase>
      <testcase name="d"><error message="collection failure">E   ImportError: x</error></testcase>
    </testsuite></testsuites>`,
  );
  expect(brief(cases)).toEqual(['failed c', 'unrun d', 'passed A.a < b', 'skipped A.1']);
  expect(run).toMatchObject({ outcome: 'failed', passed: 1, failed: 2 });
  expect(readJUnit('empty.xml', '<testsuites/>').run.outcome).toBe('unknown');
});

test.each([
  ['tests="3" errors="1"', '<error message="crashed"/>', 'failed', 'FAILED the suite - crashed'],
  ['name="unit" failures="2"', '', 'failed', 'FAILED unit - it counts 2 failures outside its cases'],
  [
    'failures="1"',
    '<testcase name="b"><failure>boom\nat b</failure></testcase>',
    'failed',
    'FAILED b - boom\n1 passed, 1',
  ],
  ['', '<testcase name="b" status="failed"/>', 'failed', 'FAILED b\n'],
  ['tests="3"', '', 'unknown', 'counts 3 tests, and lists 1'],
  ['tests="3" skipped="2" errors="0"', '', 'passed', '1 passed'],
  ['failures="1"', '<testcase name="b"><flakyFailure/></testcase>', 'passed', '2 passed'],
])('a JUnit suite with %j, a passed case and %j is %s', (attributes, more, outcome, words) => {
  const xml = `<testsuites><testsuite ${attributes}><testcase name="a"/>${more}</testsuite></testsuites>`;
  expect(readJUnit('unit.xml', xml).run).toMatchObject({ outcome, output: expect.stringContaining(words) });
});

test.each(['', '<project/>', '<testsuite><testcase name="a"/>', '<!DOCTYPE a [<!ENTITY a "a">]><testsuite/>'])(
  '%j is refused as JUnit',
  (xml) => expect(() => readJUnit('unit.xml', xml)).toThrow('unit.xml is not a JUnit report'),
);

test.each([
  [
    'ok 1 - a \\# b\nnot ok 2 c\nok 3 - d # SKIP later\nok 4\nok  \tapp\t0.1s',
    ['passed a # b', 'failed c', 'skipped d', 'passed test 4'],
  ],
  ['# Subtest: group\n  # Subtest: a\n  ok 1 - a\nok 1 - group', ['passed a']],
  [
    '▶ group\n  ✔ a (1.2ms)\n  ﹣ b (0.1ms) # SKIP\n✔ group (2ms)\nℹ tests 2\n✖ failing tests:',
    ['passed a', 'skipped b'],
  ],
  ['✔ /work/a.test.mjs (50ms)\nℹ tests 1', ['unrun /work/a.test.mjs']],
  ['--- FAIL: TestA (0.00s)\n    --- SKIP: TestA/b (0.00s)', ['failed TestA', 'skipped TestA/b']],
  ['{"Time":"now","Action":"output","Output":"--- PASS: TestA (0.00s)\\n"}', ['passed TestA']],
  ['test a::b ... ok\ntest c ... ignored, slow\ntest result: ok. 1 passed', ['passed a::b', 'skipped c']],
])('printed cases of %j', (output, cases) => expect(brief(printedCases(output))).toEqual(cases));

test('any list of TAP results is read back', () => {
  const result = fc.record({
    name: fc.stringMatching(/^[a-z][a-z ]{0,20}[a-z]$/),
    outcome: fc.constantFrom('passed', 'failed'),
  });
  const property = fc.property(fc.array(result), (results) => {
    const lines = results.map(
      ({ name, outcome }, at) => `${outcome === 'passed' ? 'ok' : 'not ok'} ${at + 1} - ${name}`,
    );
    expect(brief(printedCases(lines.join('\n')))).toEqual(brief(results));
  });
  fc.assert(property, { seed: 1 });
});
