import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { catalogue } from '../../src/checks/catalogue.js';
import { score, testCases } from '../support/cases.js';
import { root } from '../support/cli.js';

const results = testCases('__tests__/system/cases');

test('every rule has an id of its own, and a case that raises it or a test that names it', async () => {
  const ids = catalogue.map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)]);
  const raised = [...results(), ...(await score('__tests__/cases'))].flatMap(({ rules }) => rules);
  const tests = readdirSync(`${root}__tests__`, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.test.ts'))
    .map((name) => readFileSync(`${root}__tests__/${name}`, 'utf8'))
    .join('');
  expect(ids.filter((id) => !raised.includes(id) && !tests.includes(id))).toEqual([]);
}, 600_000);
