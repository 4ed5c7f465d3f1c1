// The check of src/'s patterns must be able to fail.
import { expect, test } from '@jest/globals';
import { findSlowInput } from '../../scripts/patterns/growth.js';

test.each([
  ['starts anew inside its own run', /\s+$/, /(?<!\s)\s+$/],
  ['starts anew at each keyword', /\bif\b.*\breturn\b/, /\bif\b.{0,200}\breturn\b/],
  ['has two repeats that trade', /^\w+\d*:/, /^\w+:/],
  ['nests repeats', /^(\w+ ?)+$/, /^\w+( \w+)*$/],
  ['looks ahead to the end', /^\d+(?!.*todo)/, /^\d+\b(?!.*todo)/],
])('a pattern that %s is slow, and its mended form is not', (_, slow, mended) => {
  expect([slow, mended].map((pattern) => findSlowInput(pattern) !== undefined)).toEqual([true, false]);
});

test('a limit on the input excuses quadratic time, and not exponential', () => {
  expect([/\s+$/, /^(\w+ ?)+$/].map((pattern) => findSlowInput(pattern, 1000) !== undefined)).toEqual([false, true]);
});
