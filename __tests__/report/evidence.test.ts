import { expect, test } from '@jest/globals';
import { checkQuote } from '../../src/report/evidence.js';

const check = (source: string | undefined, quote: string, line?: number) =>
  checkQuote({ source: 'code', path: 'a.py', line, quote }, async () => source);

test.each([
  ['an invented quote', 'check(user)\n', 'check(admin)'],
  ['a quote whose second line is invented', 'check(user)\nsave()\n', 'check(user)\ndrop()'],
  ['an empty quote', 'check(user)\n', ' '],
  ['a quote from a missing file', undefined, 'check(user)'],
])('%s does not stand', async (_, source, quote) => expect(await check(source, quote)).toBeUndefined());

test.each([
  [undefined, 2],
  [3, 2],
  [4, 5],
  [99, 5],
])('a quote cited at line %s is placed at its nearest occurrence, %s', async (cited, line) => {
  expect(await check('a\n  pay()\nb\nc\npay()', 'pay()', cited)).toMatchObject({ line });
});

test('line endings do not matter', async () => {
  expect(await check('a\r\nb\r\nc\r\n', 'b\nc')).toMatchObject({ line: 2 });
});

test('a quote may have its secret masked', async () => {
  expect(await check('x\nDB_PASSWORD=correcthorse\n', 'DB_PASSWORD=[masked]')).toMatchObject({ line: 2 });
});
