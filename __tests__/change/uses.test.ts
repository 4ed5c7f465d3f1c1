import { expect, test } from '@jest/globals';
import { casesIn, changeOf, commitEach, filesOf } from './support.js';

// The line marked TARGET defines the symbol. USE marks each certain use, and MAYBE each uncertain one.
const cases = casesIn('uses.txt');
const codebaseFor = commitEach(cases);

const marked = (text: string, mark: RegExp) =>
  Object.entries(filesOf(text)).flatMap(([path, content]) =>
    content.split('\n').flatMap((line, index) => line.match(mark)?.map((it) => `${path}:${index + 1} ${it}`) ?? []),
  );

test.each(Object.keys(cases))('%s', async (name) => {
  const codebase = await codebaseFor(name);
  const [path, line] = marked(cases[name], /TARGET/g)[0].split(/[: ]/);
  const symbol = (await codebase.source(path)).symbols.findLast((it) => it.startLine === Number(line));
  const uses = (await codebase.usesOf(symbol)).filter(({ kind }) => kind !== 'import');
  const found = uses.map((use) => `${use.file}:${use.line} ${use.certain ? 'USE' : 'MAYBE'}`);
  expect(found.sort()).toEqual(marked(cases[name], /\b(USE|MAYBE)\b/g).sort());
  expect(Boolean(await codebase.hiddenUses(symbol))).toBe(name.includes('hidden'));
});

test.each([
  ['a.py', 'def old(): pass\n', 'def other(): pass\n', 'b.py', 'import a\na.old()\n', 1],
  ['a.py', 'def old(): pass\n', null, 'b.py', 'from a import old\nold()\n', 2],
  ['a.py', 'def old(): pass\n', 'from os import getcwd as old\n', 'b.py', 'import a\na.old()\n', 0],
  ['a.py', 'class A:\n  def old(s): pass\n', 'class A: pass\n', 'b.py', 'from a import A\nA().old()\n', 1],
  ['a.ts', 'export function old() {}\n', 'export {};\n', 'b.ts', "import { old } from './a';\nold();\n", 2],
  ['a.go', 'package p\nfunc old() {}\n', null, 'b.go', 'package p\nfunc f() { old() }\n', 1],
  ['A.java', 'class A { static void old() {} }', 'class A {}', 'B.java', 'class B { void f() { A.old(); } }', 1],
  ['a.rb', 'def old; end\n', '\n', 'b.rb', 'old\n', 1],
])('finds the dangling uses of a symbol that left %s (%#)', async (path, before, after, user, text, count) => {
  const change = await changeOf({ [path]: before, [user]: text }, { [path]: after });
  const [old] = await change.base.definitions('old');
  expect((await change.head.usesOf(old)).filter((use) => use.certain)).toHaveLength(count);
});

test('finds definitions by name, class, module and file', async () => {
  const { head } = await changeOf({ 'shop/cart.py': 'class Cart:\n  def add(s): pass\ndef add(): pass\n' }, { x: '' });
  const names = async (query) => (await head.definitions(query)).map(({ name }) => name);
  expect(await names('add')).toEqual(['Cart.add', 'add']);
  expect(await names('Cart#add')).toEqual(['Cart.add']);
  expect(await names('cart.add')).toEqual(['add']);
  expect(await names('shop/cart.py::add')).toEqual(['add']);
  expect(await names('(a|')).toEqual([]);
});
