import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as z from 'zod';
import { readAnswer } from '../../src/reviewer/unwrap.js';

const schema = z.object({ text: z.string(), inner: z.array(z.object({ text: z.string() })).default([]) });
const text = fc.string({ unit: fc.constantFrom('{', '}', '"', '\\', '\n', '`', 'a', '{"text":"b"}') });
const answer = fc.record({ inner: fc.array(fc.record({ text })), text });
const prose = fc.string({ unit: fc.constantFrom('*', '`', ' ', '\n', 'json', '{x}', ':') });

test('an answer is read from any wrapping', () => {
  const property = fc.property(prose, answer, prose, (before, value, after) => {
    expect(readAnswer(before + JSON.stringify(value, null, 1) + after, schema)).toEqual({ value });
  });
  fc.assert(property, { seed: 1 });
});

test('an answer that is cut short is never read', () => {
  const property = fc.property(answer, fc.nat(), (value, at) => {
    const json = JSON.stringify(value);
    expect(readAnswer(json.slice(0, at % json.length), schema)).toHaveProperty('fault');
  });
  fc.assert(property, { seed: 2 });
});
