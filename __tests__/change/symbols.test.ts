import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { apiOf, codeOf } from '../../src/change/code.js';
import { casesIn, changeOf, filesOf } from './support.js';

// Each `1` becomes a `2`. A case's name lists the symbols that this changes, with `+` before the exported ones.
const cases = Object.entries(casesIn('symbols.txt')).map(([names, text]) => {
  const [[path, content]] = Object.entries(filesOf(text));
  return { path, content, names };
});
const version = (digit: string) =>
  Object.fromEntries(cases.map(({ path, content }) => [path, content.replaceAll('1', digit)]));
const edited = changeOf(version('1'), version('2'));

test.each(cases)('$path', async ({ path, names }) => {
  const symbols = (await edited).symbols.filter(({ current }) => current.file === path);
  expect(symbols.map(({ current }) => `${current.exported ? '+' : ''}${current.name}`).join(', ')).toBe(names);
  for (const { change, before, current } of symbols) {
    expect(change).toBe('modified');
    expect(before.text.replaceAll('1', '2')).toBe(current.text);
    expect(current.text).toContain(current.signature);
  }
});

test('added, removed, renamed and moved', async () => {
  const body = (name: string) => `def ${name}(db, key):\n    return db.users.find_one({"id": key})\n\n`;
  const total = 'def total(lines):\n    return sum(line.price for line in lines)\n\n';
  const kept = '# Says hello.\ndef hello():\n    print("hello")\n';
  const { symbols } = await changeOf(
    { 'a.py': `${body('get_user')}${total}def old():\n    pass\n\n${kept}`, 'b.py': 'X = 1\n' },
    {
      'a.py': `${kept}\n${body('fetch_user')}# New.\ndef new():\n    pass\n`.replace('pass', 'exit()'),
      'b.py': `X = 1\n\n${total}`,
    },
  );
  expect(
    symbols.map(({ change, before, after }) => `${change} ${before?.id ?? '-'} ${after?.id ?? '-'}`).sort(),
  ).toEqual([
    'added - a.py::new',
    'moved a.py::total b.py::total',
    'removed a.py::old -',
    'renamed a.py::get_user a.py::fetch_user',
  ]);
});

test('code without its prose, and the API of a file', async () => {
  const { head } = await changeOf(
    { x: '' },
    {
      'a.py': '"""Doc."""\ndef f():\n    """Doc."""\n    return "# kept"  # gone\n',
      'a.ts':
        'export function f(\n  a: A, // first\n): B {}\nfunction g() {}\nexport const N = 1;\nexport { h } from "./h";\n',
    },
  );
  expect(await codeOf(head, 'a.py')).toBe('def f():\n    return "# kept"');
  expect(Object.fromEntries(await apiOf(head, 'a.ts'))).toEqual({ f: 'export function f(a:A):B', N: 'N', h: 'h' });
});

test('broken code in any language is mapped without a crash', async () => {
  const cuts = fc.sample(fc.tuple(fc.nat(400), fc.nat(30)), { seed: 1, numRuns: 6 });
  const broken = cases.flatMap(({ path, content }) =>
    cuts.map(([at, length], n) => [
      `${n}/${path}`,
      content.slice(0, at % content.length) + content.slice((at % content.length) + length),
    ]),
  );
  const { symbols } = await changeOf({ x: '' }, Object.fromEntries(broken));
  expect(new Set(symbols.map(({ current }) => current.file)).size).toBe(broken.length);
});
