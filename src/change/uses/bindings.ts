import type { Node } from 'web-tree-sitter';
import { memoize } from '../../support/memoize.js';
import type { ParsedFile } from '../parsed-file.js';
import { ancestors, childOfType, field } from '../syntax/nodes.js';
import { isName, pathOf, SELF, type Path } from '../syntax/paths.js';
import { occurrences } from './mentions.js';

export interface Span {
  startIndex: number;
  endIndex: number;
}

/** A place that gives a name to a parameter, a variable or a field. */
export interface Binding {
  index: number;
  /** Where the bare name means it. Absent for `self.name = …`. */
  scope?: Span;
  level: 'local' | 'class' | 'file';
  isField: boolean;
  type?: Path;
  value?: Path;
  /** The text of its value. */
  source?: Span;
}

export const spanOf = ({ startIndex, endIndex }: Span): Span => ({ startIndex, endIndex });
export const covers = (span: Span | undefined, index: number) =>
  !!span && span.startIndex <= index && index < span.endIndex;

/** Nodes between a name and what binds it. */
const PLAIN =
  /^(variable_name|expression_list|(pointer|reference)_declarator|variable_declaration|pattern|as_pattern_target|(mut|assignment)_pattern)$/;
const DESTRUCTURING =
  /^((object|pair|array|tuple|rest|list_splat|dictionary_splat|object_assignment)_pattern|pattern_list)$/;
const NAME_FIELDS = ['name', 'left', 'pattern', 'declarator', 'alias', 'parameter', 'parameters', 'property', 'item'];
const BLOCK =
  /^(block|statement_block|compound_statement|(for|if|enhanced_for|foreach|for_in)_statement|catch_clause)$/;
const NO_VALUE = /^(None|null|nil|undefined|nullptr)$/;

const bindingsByFile = memoize((file: ParsedFile) => memoize((index: string) => read(file, index)), new WeakMap());

/** The bindings of a name in a part of the file. `skip` spares the look at the syntax tree. */
export function bindingsOf(file: ParsedFile, name: string, within: Span, skip?: (index: number) => boolean): Binding[] {
  return [...occurrences(file.text, name, within.startIndex, within.endIndex)].flatMap((index) => {
    // A name that is followed by a dot or a bracket is being used.
    if (/[.(]/.test(file.text.charAt(index + name.length)) || skip?.(index)) return [];
    return bindingsByFile(file)(`${index} ${name.length}`) ?? [];
  });
}

function read(file: ParsedFile, key: string): Binding | undefined {
  const [index = 0, length = 0] = key.split(' ').map(Number);
  const { rules } = file;
  const node = file.nodeAt(index, index + length);
  if (node.endIndex - node.startIndex !== length) return undefined;
  if (!isName(node) && node.type !== 'instance_variable') return undefined;
  const around = ancestors(node);
  let whole = node;
  const onSelf =
    rules.members.includes(around[0]?.type ?? '') && SELF.has(pathOf(around[0], rules).slice(0, -1).join());
  if (onSelf) whole = around.shift()!;
  let destructured = false;
  while (around[0] && (PLAIN.test(around[0].type) || DESTRUCTURING.test(around[0].type))) {
    if (field(around[0], 'right', 'key')?.id === whole.id) return undefined;
    whole = around.shift()!;
    destructured ||= DESTRUCTURING.test(whole.type);
  }
  const holder = around[0];
  if (!holder || !rules.bindings.includes(holder.type) || !binds(holder, whole)) return undefined;

  const isFunction = ({ type }: Node) => rules.functions.includes(type) || rules.lambdas.includes(type);
  const owner = around.find((it) => isFunction(it) || rules.classes.includes(it.type));
  const level = !owner ? 'file' : isFunction(owner) ? 'local' : 'class';
  const hasBlocks = !['python', 'ruby', 'php'].includes(rules.name) && !holder.type.includes('assignment');
  const block = around.find((it) => it.id === owner?.id || (hasBlocks && BLOCK.test(it.type))) ?? node.tree.rootNode;
  const value = valueOf(holder, whole, node);
  const type = destructured ? undefined : typeOf(holder, whole, around[1]);
  const path = value && !NO_VALUE.test(value.text) ? pathOf(value, rules) : undefined;
  const isMember = onSelf || node.type === 'instance_variable';
  const isPromoted = /parameter$/.test(holder.type) && /^(private|protected|public|readonly)\b/.test(holder.text);
  const startIndex = level === 'local' ? Math.max(value?.endIndex ?? 0, node.endIndex) : block.startIndex;
  return {
    index,
    scope: isMember ? undefined : { startIndex, endIndex: block.endIndex },
    level,
    isField: isMember || isPromoted || level === 'class',
    type: type && pathOf(type, rules),
    value: !destructured ? path : path && node.type.startsWith('shorthand') ? [...path, node.text] : undefined,
    source: value && spanOf(value),
  };
}

function binds(holder: Node, name: Node): boolean {
  if (holder.type.endsWith('parameters')) return true;
  const named = NAME_FIELDS.flatMap((it) => holder.childrenForFieldName(it));
  const first = holder.namedChildren.find((it) => isName(it) || it.type === 'variable_declaration');
  return named.length > 0
    ? named.some(({ id }) => id === name.id)
    : first?.id === name.id && field(holder, 'type')?.id !== name.id;
}

function typeOf(holder: Node, name: Node, outer: Node | undefined): Node | undefined {
  const unlabelled = (node: Node) =>
    childOfType(node, 'user_type', 'nullable_type', 'optional_type', 'type_annotation');
  const shared = /declarator$|^property_element$/.test(holder.type) ? field(outer, 'type') : undefined;
  const type = field(holder, 'type') ?? unlabelled(name) ?? unlabelled(holder) ?? shared;
  return /^(var|auto|dynamic|:?\s*(any|Any|unknown|object))$/.test(type?.text ?? '') ? undefined : type;
}

function valueOf(holder: Node, whole: Node, name: Node): Node | undefined {
  if (/^(for|range|enhanced_for)|parameters$|^(arrow_function|lambda_expression)$/.test(holder.type)) return undefined;
  if (holder.type === 'as_pattern') return holder.firstNamedChild ?? undefined;
  const last = holder.lastNamedChild;
  const value = field(holder, 'value', 'right') ?? (last?.previousSibling?.type === '=' ? last : undefined);
  if (value?.type !== 'expression_list') return value;
  return (
    value.namedChild(
      Math.max(
        0,
        whole.namedChildren.findIndex(({ id }) => id === name.id),
      ),
    ) ?? undefined
  );
}
