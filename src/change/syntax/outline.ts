import type { Node } from 'web-tree-sitter';
import type { Language } from '../languages/language.js';
import { roleOf } from '../roles.js';
import type { CodeSymbol } from '../types.js';
import { handlerOf } from './handlers.js';
import type { Lines } from './lines.js';
import { childOfType, field } from './nodes.js';
import { lastName, pathOf } from './paths.js';

interface Scope {
  kind: string;
  node: Node;
  name: string;
  endIndex: number;
  exported: boolean;
  isTest: boolean;
}

/** Nodes around a definition that hold nothing else: its decorators, `export`, `const f =`. */
const WRAPPER =
  /^(decorated_definition|export_statement|template_declaration|(type|var|lexical|variable)_declaration|variable_declarator|var_spec|expression_list|pair|(public_)?field_definition|assignment_expression|expression_statement|arguments|call_expression)$/;
/** Each level has the checks read what is inside it again. Deeper definitions count as part of the one around them. */
const MAX_DEPTH = 16;

/** A file's definitions, each before those inside it. */
export function outline(root: Node, file: string, text: string, lines: Lines, language: Language): CodeSymbol[] {
  const { classes, functions, lambdas, properties = [], extensions = [] } = language;
  const inTestFile = roleOf(file) === 'test';
  const symbols: CodeSymbol[] = [];
  const scopes: Scope[] = [];
  for (const node of root.descendantsOfType([...classes, ...functions, ...lambdas, ...properties, ...extensions])) {
    while (scopes.length > 0 && scopes.at(-1)!.endIndex <= node.startIndex) scopes.pop();
    const found = node.isNamed && scopes.length < MAX_DEPTH && identify(node, language);
    if (!found) continue;
    const parent = scopes.at(-1);
    const { shortName, startIndex, endIndex, nameIndex } = found;
    const owner = language.ownerOf?.(node);
    const name = [parent?.name, owner, shortName].filter(Boolean).join('.');
    const prefix = text.slice(startIndex, nameIndex);
    const isClass = classes.includes(node.type) || extensions.includes(node.type);
    const kind = isClass ? 'class' : !found.anonymous && (owner || parent?.kind === 'class') ? 'method' : 'function';
    const visible = !found.anonymous && (!parent || (parent.kind === 'class' && parent.exported));
    const exported = visible && language.isExported({ node, name: shortName, prefix, parent, text });
    const isTest = inTestFile || found.isTest || !!parent?.isTest || !!language.testMark?.test(prefix);
    scopes.push({ kind, node, name, endIndex, exported, isTest });
    if (extensions.includes(node.type)) continue;
    const bodyIndex = bodyOf(node)?.startIndex ?? endIndex;
    symbols.push({
      id: `${file}::${name}`,
      file,
      name,
      shortName,
      kind,
      startLine: lines.at(startIndex),
      endLine: lines.at(endIndex - 1),
      startIndex,
      endIndex,
      nameIndex,
      text: text.slice(startIndex, endIndex),
      signature: text
        .slice(found.anonymous ? startIndex : signatureStart(node, found, text, language), bodyIndex)
        .trim(),
      exported,
      isTest,
      ...(found.anonymous && { anonymous: true }),
    });
  }
  return symbols.sort((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex);
}

function identify(node: Node, language: Language) {
  const name = language.nameOf ? language.nameOf(node) : field(node, 'name');
  if (name && !name.isMissing) {
    const outer = outermost(node, name);
    const path = pathOf(name, language);
    const shortName = /^\w/.test(lastName(path)) ? lastName(path) : name.text.replace(/^["']|["']$/g, '');
    const nameIndex = name.startIndex + Math.max(0, name.text.lastIndexOf(shortName));
    const startIndex = firstDecorator(outer, language).startIndex;
    return { shortName, nameIndex, startIndex, endIndex: outer.endIndex, outer, anonymous: false, isTest: false };
  }
  const handler = language.lambdas.includes(node.type) && handlerOf(node, language);
  if (!handler) return undefined;
  const { call, startIndex, isTest } = handler;
  const place = { nameIndex: startIndex, startIndex, endIndex: call.endIndex };
  return { shortName: handler.name, ...place, outer: call, anonymous: true, isTest };
}

function outermost(node: Node, name: Node): Node {
  let outer = node;
  for (let parent = outer.parent; parent && WRAPPER.test(parent.type); parent = outer.parent) {
    const isNamed = outer.startIndex <= name.startIndex;
    const shared = parent.namedChildren.filter(({ type }) => type === outer.type).length > 1;
    if (isNamed && (shared || !/^(decorated_|export_|expression_statement)|_declaration$/.test(parent.type))) break;
    outer = parent;
  }
  return outer;
}

/** Some grammars put decorators before the definition and not in it. */
function firstDecorator(node: Node, { decorators, comments }: Language): Node {
  let first = node;
  if (decorators.length === 0) return first;
  for (let at = node.previousNamedSibling; at; at = at.previousNamedSibling) {
    if (decorators.includes(at.type)) first = at;
    else if (!comments.includes(at.type)) break;
  }
  return first;
}

export const bodyOf = (node: Node) =>
  field(node, 'body', 'accessors', 'computed_value') ??
  childOfType(
    node,
    'function_body',
    'class_body',
    'enum_class_body',
    'block',
    'statements',
    'arrow_expression_clause',
    'computed_property',
    'getter',
    'setter',
  ) ??
  (node.type === 'type_spec' ? (field(node, 'type')?.child(1) ?? undefined) : undefined);

function signatureStart(
  node: Node,
  found: { nameIndex: number; outer: Node },
  text: string,
  language: Language,
): number {
  const skipped = [...language.decorators, ...language.comments];
  const parts = (at: Node): Node[] =>
    at.children.flatMap((child) => (child.type === 'modifiers' ? child.children : child));
  const whole = node.type === 'class_declaration' ? node : found.outer;
  // No decorator or comment starts with a letter.
  const start = /[a-z]/i.test(text.charAt(whole.startIndex))
    ? whole
    : parts(whole).find(({ type }) => !skipped.includes(type));
  return Math.min(start?.startIndex ?? Infinity, found.nameIndex);
}
