import type { Node } from 'web-tree-sitter';
import { isProse, proseTypes } from '../../../change/code.js';
import { languages } from '../../../change/languages/index.js';
import { Lines } from '../../../change/syntax/lines.js';
import { nodesOnLines } from '../../../change/syntax/nodes.js';
import type { Codebase, CodeSymbol, LanguageName, SourceFile } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';
import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import { compact, namesIn } from '../words.js';

/** A definition without the definitions inside it, or a file's top level. Offsets count from its start. */
export interface Unit {
  codebase: Codebase;
  path: string;
  language: LanguageName;
  /** Absent for the top level. */
  symbol?: CodeSymbol;
  start: number;
  /** With comments and inner definitions turned to spaces. */
  code: string;
  /** The same, with the words inside strings turned to spaces too. */
  bare: string;
  /** Its own comments. Those on consecutive lines are one. */
  comments: { text: string; index: number }[];
  /** The line at an offset. */
  cite(index: number, source: 'code' | 'base'): Evidence;
}

type Span = Pick<Node, 'startIndex' | 'endIndex'>;

/** `spans` are in order. `offset` is that of `text` in its file. */
export function blank(text: string, spans: Span[], offset = 0): string {
  let result = '';
  for (const { startIndex, endIndex } of spans) {
    const [start, end] = [Math.max(startIndex - offset, result.length), endIndex - offset];
    if (end > start) result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ');
  }
  return result + text.slice(result.length);
}

const INTERPOLATION = /interpolat(ion|ed_expression)$|substitution$|expansion$|^variable_name$|_access_expression$/;

/** The words of a string, between its quotes and around any code in it. */
function literalParts(string: Node): Span[] {
  const code = string.namedChildCount > 0 ? string.namedChildren.filter(({ type }) => INTERPOLATION.test(type)) : [];
  const opening = /^[\w@$]{0,3}["'`]/.exec(string.text.slice(0, 4))?.[0].length ?? 0;
  const starts = [string.startIndex + opening, ...code.map(({ endIndex }) => endIndex)];
  return starts.map((startIndex, at) => ({ startIndex, endIndex: code[at]?.startIndex ?? string.endIndex - 1 }));
}

/** A walk of a whole tree costs half as much as parsing it, so this keeps to the symbol's lines. */
function nodesIn(root: Node, types: string[], symbol?: CodeSymbol): Node[] {
  if (!symbol) return root.descendantsOfType(types);
  // From the root, the walk would step over every definition that comes before.
  return nodesOnLines(root.descendantForIndex(symbol.startIndex, symbol.endIndex) ?? root, types, symbol);
}

const layoutOf = memoize((file: SourceFile) => {
  const inner = new Map<CodeSymbol | undefined, CodeSymbol[]>();
  const outer = new Map<CodeSymbol, CodeSymbol | undefined>();
  const open: CodeSymbol[] = [];
  for (const symbol of file.symbols) {
    while (open.length > 0 && open.at(-1)!.endIndex <= symbol.startIndex) open.pop();
    if (!inner.get(open.at(-1))?.push(symbol)) inner.set(open.at(-1), [symbol]);
    outer.set(symbol, open.at(-1));
    open.push(symbol);
  }
  const named = groupBy(file.symbols, ({ shortName }) => shortName);
  return {
    lines: new Lines(file.text),
    inner,
    outer,
    named,
    units: new Map<CodeSymbol | undefined, Promise<Unit | undefined>>(),
  };
}, new WeakMap());

function commentsIn(own: string, prose: Node[], offset: number): Unit['comments'] {
  const spans: [number, number][] = [];
  for (const { type, startIndex, endIndex } of prose) {
    const [start, end, last] = [startIndex - offset, endIndex - offset, spans.at(-1)];
    if (type === 'expression_statement' || !own[start]?.trim()) continue;
    if (last && /^\s*$/.test(own.slice(last[1], start))) last[1] = end;
    else spans.push([start, end]);
  }
  return spans.map(([index, end]) => ({
    text: own
      .slice(index, end)
      .replace(/[\s/*#]+/g, ' ')
      .trim(),
    index,
  }));
}

function buildUnit(codebase: Codebase, root: Node, file: SourceFile, symbol?: CodeSymbol): Unit {
  const { path, language, text } = file;
  const { lines, inner } = layoutOf(file);
  const { strings } = languages[language];
  const start = symbol?.startIndex ?? 0;
  const nodes = nodesIn(root, [...proseTypes(language), ...strings], symbol);
  const prose = nodes.filter((it) => !strings.includes(it.type) && isProse(it));
  const words = nodes
    .filter((it) => strings.includes(it.type) && it.isNamed && it.type !== 'concatenated_string')
    .flatMap(literalParts)
    .sort((a, b) => a.startIndex - b.startIndex);
  const own = blank(text.slice(start, symbol?.endIndex), inner.get(symbol) ?? [], start);
  const code = blank(own, prose, start);
  const cite: Unit['cite'] = (index, source) => ({
    source,
    path,
    line: lines.at(start + index),
    quote: lines.quote(start + index),
  });
  return {
    codebase,
    path,
    language,
    symbol,
    start,
    code,
    bare: blank(code, words, start),
    comments: commentsIn(own, prose, start),
    cite,
  };
}

/** Undefined for a file that is missing or in no known language. */
export async function readUnit(codebase: Codebase, path: string, symbol?: CodeSymbol): Promise<Unit | undefined> {
  const file = await codebase.source(path);
  if (!file) return undefined;
  const { units } = layoutOf(file);
  const build = (root: Node) => buildUnit(codebase, root, file, symbol);
  if (!units.has(symbol)) units.set(symbol, codebase.withOwnSyntax(path, symbol, build));
  return units.get(symbol);
}

/** The class or the top level around a definition. */
export async function outerUnit({ codebase, path, symbol }: Unit): Promise<Unit | undefined> {
  return symbol && readUnit(codebase, path, layoutOf((await codebase.source(path))!).outer.get(symbol));
}

/** The definitions of a name in the unit's own file. */
export const symbolsNamed = async ({ codebase, path }: Unit, name: string) =>
  layoutOf((await codebase.source(path))!).named.get(name) ?? [];

/** The unit's own nodes of these types, in order. */
export function nodesOf(unit: Unit, root: Node, types: string[]): Node[] {
  const { symbol, start, code } = unit;
  const parts = symbol ? [root] : root.children.filter((child) => /\S/.test(codeIn(unit, child)));
  return parts
    .flatMap((part) => nodesIn(part, types, symbol))
    .filter((node) => code[node.startIndex - start]?.trim() && node.isNamed);
}

export const codeIn = ({ code, start }: Unit, { startIndex, endIndex }: Span) =>
  code.slice(startIndex - start, endIndex - start);

export const compactOf = memoize(({ code }: Unit) => compact(code), new WeakMap());

export const namesOf = memoize(({ bare }: Unit) => new Set(namesIn(bare)), new WeakMap());

/** For people: "`Orders.cancel` in `orders.py`". */
export const placeOf = ({ symbol, path }: Unit) => (symbol ? `\`${symbol.name}\` in \`${path}\`` : `\`${path}\``);

export const idOf = ({ symbol, path }: Unit) => symbol?.id ?? `${path}::(top level)`;
