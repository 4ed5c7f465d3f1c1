import { expect, test } from '@jest/globals';
import { policyToApply } from '../../src/checks/policy.js';

const load = (text: string, path = '.sayso/config.yml') => policyToApply([{ path, text }]).config;

function fault(text: string) {
  try {
    load(text);
  } catch (error) {
    return `${error.message} ${error.remedy}`.replace('.sayso/config.yml', '');
  }
}

test.each([
  ['version: 1\nenforse: false\n', ':2: `enforse` is not a key. Did you mean `enforce`?'],
  ['logs:\n\n  Required: true\n', ':3: `Required` is not a key of `logs`. Did you mean `required`?'],
  ['enforce: no\n', ':1: `enforce` must be `true` or `false`. Write one of the two, without quotes.'],
  [
    'guards:\n  own: check\n',
    ':2: `guards.own` must be a list. Write it as `[a, b]`, or as lines that start with `- `.',
  ],
  ['rules:\n  tests-stale: warn\n', ':2: `rules.tests-stale` cannot be "warn". Use one of: error, warning, note, off.'],
  ['rules:\n  test-stale: off\n', ':2: `test-stale` is not a rule. Did you mean `tests-stale`?'],
  ['overrides:\n  - rules: {}\n', ':2: `overrides.0.paths` is missing. Add it.'],
  ['version: 2\n', ':1: This sayso cannot read version 2. Write `version: 1`, or upgrade sayso.'],
  ['test: a\ntest: b\n', ':2: Map keys must be unique. Correct the YAML on that line.'],
  ['t\0e\0s\0t\0', ' is not UTF-8 text. Save it as UTF-8.'],
  [`test: ${'['.repeat(5000)}`, ' is nested more than 100 deep. Flatten it.'],
  ['- '.repeat(50_000), ' is nested more than 100 deep. Flatten it.'],
  [Array.from({ length: 1001 }, (_, n) => `k${n}: 1\n`).join(''), ' has over 1000 keys in one mapping. Shorten it.'],
  [`# ${'x'.repeat(300_000)}`, ' is larger than 256 KB. Shorten it.'],
])('a faulty config names its line and the remedy (%#)', (text, message) => expect(fault(text)).toBe(message));

test.each([
  ['```yaml\nenforce: false\n```\n', 'Markdown fence'],
  ['enforce:\u00a0false\ntest: make\n', 'no-break spaces'],
])('what pasting leaves behind is named (%#)', (text, cause) => expect(fault(text)).toContain(cause));

test('aliases that multiply are refused', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`).join()}]`);
  expect(fault(['k0: &k0 x', ...levels].join('\n'))).toMatch(/Excessive alias count/);
});

test.each([
  ['CRLF', 'enforce: false\r\nrules:\r\n  tests-stale: error\r\n'],
  ['a byte-order mark', '\ufeffenforce: false\nrules:\n  tests-stale: error\n'],
  ['blank lines and capitals in values', '\n\nenforce: False\n\nrules:\n\n  tests-stale: Error'],
])('a config with %s means the same', (_, text) => {
  expect(load(text)).toEqual(load('enforce: false\nrules:\n  tests-stale: error\n'));
});

test('config.yaml is read as well as config.yml', () =>
  expect(load('enforce: false', '.sayso/config.yaml').enforce).toBe(false));

test('a config of comments alone is the default one', () =>
  expect(load('# nothing yet\n')).toEqual(load('version: 1')));
