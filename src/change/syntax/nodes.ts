import type { Node } from 'web-tree-sitter';
import type { CodeSymbol } from '../types.js';

/** The first of these fields that the node has. */
export function field(node: Node | null | undefined, ...names: string[]): Node | undefined {
  for (const name of names) {
    const child = node?.childForFieldName(name);
    if (child) return child;
  }
  return undefined;
}

export const childOfType = (node: Node | null | undefined, ...types: string[]) =>
  node?.namedChildren.find((child) => types.includes(child.type));

/** The nodes of these types on the symbol's lines, which spares a walk of the rest of `root`. */
export const nodesOnLines = (root: Node, types: string[], { startLine, endLine }: CodeSymbol) =>
  root.descendantsOfType(types, { row: startLine - 1, column: 0 }, { row: endLine, column: 0 });

/** The nodes around this one, innermost first. */
export function ancestors(node: Node): Node[] {
  // Each `parent` is a search from the root, so one descent is far cheaper than a climb.
  const around: Node[] = [];
  for (let at: Node | null = node.tree.rootNode; at && at.id !== node.id; at = at.childWithDescendant(node)) {
    around.push(at);
  }
  return around.reverse();
}

export const holds = (outer: Node | null | undefined, inner: Node): boolean =>
  !!outer && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

export const unquote = (text: string) => text.replace(/^[a-zA-Z@]?["'`]|["'`]$/g, '');

/** The arguments of a call, a trailing block included. */
export function argumentsOf(call: Node): Node[] {
  const inside = (node: Node): Node[] =>
    /^(call_suffix|(value_)?arguments|argument_list|annotated_lambda)$/.test(node.type)
      ? node.namedChildren.flatMap(inside)
      : [/^(value_)?argument$/.test(node.type) ? (node.lastNamedChild ?? node) : node];
  return call.namedChildren
    .filter(({ type }) => /^(call_suffix|(value_)?arguments|argument_list|annotated_lambda|(do_)?block)$/.test(type))
    .flatMap(inside)
    .filter(({ type }) => !type.endsWith('comment'));
}
