import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { guardFindings, testExamples } from './examples.js';

const folder = new URL('examples/', import.meta.url);

describe.each(readdirSync(folder))('%s', (name) => testExamples(readFileSync(new URL(name, folder), 'utf8')));

test('a finding names the symbol and quotes the lost line, also with CRLF', async () => {
  const lines = [
    ' def refund(user, order):',
    '-    if order.owner != user:',
    '-        raise Forbidden()',
    '     order.refund()',
  ];
  const [findings] = await guardFindings([`@ shop.py\n${lines.join('\r\n')}\r\n`]);
  expect(findings).toMatchObject([
    {
      symbol: 'shop.py::refund',
      message: '`refund` in `shop.py` no longer checks `order.owner != user`.',
      evidence: [{ source: 'base', path: 'shop.py', line: 2, quote: 'if order.owner != user:' }],
    },
  ]);
});
