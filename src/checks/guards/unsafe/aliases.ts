// A form is known by a library's own names, so an import under another name is spelled out.
import type { Node } from 'web-tree-sitter';
import { languages } from '../../../change/languages/index.js';
import type { SourceFile } from '../../../change/types.js';
import { countUpTo } from '../read/spans.js';
import type { Unit } from '../read/units.js';

export type Text = Pick<Unit, 'code' | 'bare' | 'cite'> & { originals?: Map<string, string> };

const MAY_RENAME =
  /^(import|from) .{0,300} as |^[ \t]{1,9}\w+ as \w+,?\r?$|: ?\w+,?\s{0,9}\} = require\(|: ?\w+,.{0,200}\} = require\(/m;
const known = new WeakMap<SourceFile, Promise<Map<string, string> | undefined> | undefined>();

async function originalsIn({ codebase, path, language }: Unit): Promise<Map<string, string> | undefined> {
  const file = (await codebase.source(path))!;
  if (!/script$|python/.test(language)) return undefined;
  const read = (root: Node) => {
    const readers = languages[language].imports!;
    const imports = root.namedChildren
      .flatMap((node) => [node, ...node.namedChildren])
      .flatMap((node) => readers[node.type]?.(node) ?? []);
    return new Map(
      imports.flatMap(({ local, module, name = language === 'python' ? module : local }) =>
        name !== local && name !== 'default' && /^[\w.]+$/.test(name) ? [[local, name]] : [],
      ),
    );
  };
  if (!known.has(file))
    known.set(file, MAY_RENAME.test(file.text) ? codebase.withOwnSyntax(path, undefined, read) : undefined);
  return known.get(file);
}

export async function spelledOut(unit?: Unit): Promise<Text | undefined> {
  const originals = unit && (await originalsIn(unit));
  if (!unit || !originals?.size) return unit;
  const text = { code: '', bare: '' };
  const shifts = [{ from: 0, by: 0 }];
  let done = 0;
  for (const { 0: alias, index } of unit.bare.matchAll(/(?<![\w$.])[\w$]+(?=[.(])/g)) {
    const original = originals.get(alias);
    if (!original) continue;
    for (const side of ['code', 'bare'] as const) text[side] += unit[side].slice(done, index) + original;
    done = index + alias.length;
    shifts.push({ from: text.code.length, by: done - text.code.length });
  }
  return {
    code: text.code + unit.code.slice(done),
    bare: text.bare + unit.bare.slice(done),
    cite: (index, source) => unit.cite(index + shifts[countUpTo(shifts, index, ({ from }) => from) - 1]!.by, source),
    originals,
  };
}
