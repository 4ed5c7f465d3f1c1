import type { Node } from 'web-tree-sitter';
import { memoize } from '../../support/memoize.js';
import type { ParsedFile } from '../parsed-file.js';
import type { CodeSymbol } from '../types.js';
import { ancestors, childOfType, field, nodesOnLines } from './nodes.js';
import { bodyOf } from './outline.js';
import { pathOf, type Path } from './paths.js';

/** The name of the class, object or function that a symbol belongs to. Empty at the top level. */
export const ownerName = ({ name, shortName }: CodeSymbol) =>
  name.slice(0, Math.max(0, name.length - shortName.length - 1));

export const isConstructor = (symbol: CodeSymbol) =>
  symbol.kind === 'method' &&
  (/^(__init__|__construct|constructor|initialize)$/.test(symbol.shortName) ||
    (symbol.shortName === 'init' && symbol.file.endsWith('.swift')) ||
    (`.${ownerName(symbol)}`.endsWith(`.${symbol.shortName}`) && !symbol.file.endsWith('.go')));

/** The language calls it for a sign, an index or the end of a scope, and never by name. */
export const isOperator = (symbol: CodeSymbol) =>
  /^(\W{1,4}$|~|operator\W|(this|subscript|deinit)$)/.test(symbol.shortName) && symbol.shortName !== '$';

/** The text before a symbol's name: decorators, modifiers, keyword. */
export const prefixOf = ({ text, startIndex, nameIndex = startIndex }: CodeSymbol) =>
  text.slice(0, nameIndex - startIndex);

/** The function, lambda or class itself, without what is wrapped around it. */
export function nodeOf(file: ParsedFile, symbol: CodeSymbol): Node | undefined {
  const { classes, functions, lambdas, properties = [] } = file.rules;
  const whole = file.nodeAt(symbol.startIndex, symbol.endIndex);
  const types = symbol.kind === 'class' ? classes : [...functions, ...lambdas, ...properties];
  if (types.includes(whole.type) && !symbol.anonymous) return whole;
  // With attributes beside it, the smallest node around a symbol may be its whole file.
  const inside = nodesOnLines(whole, types, symbol).filter(
    (it) => it.isNamed && it.startIndex >= symbol.startIndex && it.endIndex <= symbol.endIndex,
  );
  return inside.reduce<Node | undefined>((last, it) => (last && last.endIndex >= it.endIndex ? last : it), undefined);
}

export function decoratorsOf(file: ParsedFile, symbol: CodeSymbol): Node[] {
  const { startIndex, endIndex, nameIndex = startIndex } = symbol;
  if (!/[@[]/.test(prefixOf(symbol)) || file.rules.decorators.length === 0) return [];
  const found = file.nodeAt(startIndex, endIndex).descendantsOfType(file.rules.decorators);
  return found.filter((it) => it.startIndex >= startIndex && it.endIndex <= nameIndex);
}

export function returnTypeOf(file: ParsedFile, symbol: CodeSymbol): Path | undefined {
  const node = nodeOf(file, symbol);
  const type =
    field(node, 'return_type', 'result', 'returns', 'type') ?? childOfType(node, 'user_type', 'nullable_type');
  if (type) return pathOf(type.type === 'parameter_list' ? field(type.firstNamedChild, 'type') : type, file.rules);
  // With no declared type, a lone `return Thing(…)` tells as much.
  const returns = (node && bodyOf(node)?.descendantsOfType('return_statement')) ?? [];
  return returns.length === 1 ? pathOf(returns[0]!.firstNamedChild, file.rules) : undefined;
}

const HERITAGE =
  /^(superclass|argument_list|class_heritage|base_\w+|\w+_interfaces|class_interface_clause|extends_\w+|(delegation|inheritance)_specifiers?)$/;
const KEYWORD = /^(extends|implements|public|private|protected|virtual|object|ABC|Generic|Protocol)$/;

const basesIn = memoize((file: ParsedFile) => memoize((symbol: CodeSymbol) => readBases(file, symbol)), new WeakMap());

/** What a class extends, implements, embeds or mixes in. */
export const basesOf = (file: ParsedFile, symbol: CodeSymbol): Path[] => basesIn(file)(symbol);

function readBases(file: ParsedFile, symbol: CodeSymbol): Path[] {
  const clauses = nodeOf(file, symbol)?.namedChildren.filter(({ type }) => HERITAGE.test(type)) ?? [];
  const listed = clauses.flatMap(({ text }) => {
    const bare = text
      .slice(0, 1000)
      .replace(/^[(<:]/, '')
      .replace(/<[^<>]*>|\([^()]*\)|\[[^[\]]*\]|\b\w+=[\w.]+/g, '');
    return bare.match(/\w[\w.:\\]*/g) ?? [];
  });
  const mixed = file.rules.mixins ? [...symbol.text.matchAll(file.rules.mixins)].map((it) => it[1]!) : [];
  return [...listed, ...mixed].filter((it) => !KEYWORD.test(it)).map((it) => it.split(/[.:\\]+/).filter(Boolean));
}

/**
 * If `name` is a type parameter here, the type that it is bound to, or no path if it is bound to none. Every language
 * writes this in much the same way.
 */
export function boundOf(file: ParsedFile, index: number, name: string): Path | undefined {
  const bound = String.raw`(?:[<[,] ?|where )(?:reified |in |out )?${name}(?: extends | ?: ?)|TypeVar\(.${name}., bound=["']?`;
  const [around] = file.around(index);
  const before = file.text.slice(
    0,
    around ? around.text.indexOf(around.signature) + around.startIndex + around.signature.length : index,
  );
  const last = /^\w+$/.test(name)
    ? [...before.matchAll(new RegExp(`(?:${bound})(\\w[\\w.:]*)`, 'g'))].at(-1)
    : undefined;
  return last ? last[1]!.split(/[.:]+/).filter(Boolean) : /^[A-Z]\d?$|^T[A-Z][a-z]/.test(name) ? [] : undefined;
}

/** The C++ or TypeScript namespaces around an offset, outermost first. They are no part of a symbol's name. */
export const namespacesAt = (file: ParsedFile, index: number): string[] =>
  ancestors(file.nodeAt(index))
    .filter(({ type }) => type === 'namespace_definition' || type === 'internal_module')
    .reverse()
    .flatMap((node) => field(node, 'name')?.text.split(/[.:]+/) ?? []);
