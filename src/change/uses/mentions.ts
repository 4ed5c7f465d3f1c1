import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import { ancestors, argumentsOf, field, holds } from '../syntax/nodes.js';
import { calleeNode, calleeOf, isName, OPAQUE, pathOf, REQUIRE, type Path } from '../syntax/paths.js';
import type { Use } from '../types.js';

/** A name in code, before it is known what it names. */
export interface Mention {
  index: number;
  kind: Use['kind'];
  /** Ends in the name. */
  path: Path;
  /** The number of a call's arguments. */
  arity?: number;
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** The offsets at which the text holds the name as a whole word. */
export function* occurrences(text: string, name: string, from = 0, to = text.length): Generator<number> {
  const part = text.slice(from, to);
  for (let at = part.indexOf(name); name && at >= 0; at = part.indexOf(name, at + name.length)) {
    if (!WORD_CHARACTER.test(part.charAt(at - 1) + part.charAt(at + name.length))) yield from + at;
  }
}

export const hasWord = (text: string, name: string) => !occurrences(text, name).next().done;

export function mentionsOf(file: ParsedFile, name: string): Mention[] {
  const indexes = [...occurrences(file.text, name)];
  // One parse opens all the folds that they are in.
  file.rootAt(indexes);
  return indexes.flatMap((index) => mentionAt(file, index, name) ?? []);
}

export function mentionAt(file: ParsedFile, index: number, name: string): Mention | undefined {
  const [within] = file.around(index);
  if (within?.nameIndex === index && !within.anonymous) return undefined;
  const node = file.nodeAt(index, index + name.length);
  const mention = classify(node, name, file);
  return mention ? { index, ...mention } : undefined;
}

/** Fields that hold a new name or a label, and no use of one. */
const NAMING = ['name', 'key', 'declarator', 'pattern', 'label', 'alias', 'parameter', 'left'];
const NOT_A_USE =
  /^(parameters|\w+_parameters?|parameter|variable_(name|declaration)|value_argument_label|jsx_(closing_element|attribute)|package_\w+|namespace_name|field_designator)$/;
const IMPORT = /^(import|export_specifier|use_declaration|using_d|namespace_use_)/;

function classify(node: Node, name: string, file: ParsedFile): Omit<Mention, 'index'> | undefined {
  const { rules } = file;
  if (node.type === 'preproc_arg') return { kind: 'reference', path: [OPAQUE, name] };
  if (node.type === 'simple_symbol' && node.text === `:${name}` && node.parent?.type === 'block_argument')
    return { kind: 'call', path: [OPAQUE, name] };
  // `before_action :load` and `send(:load)` name a method of the class, but `key: :load` need not.
  if (/^(simple|bare)_symbol$/.test(node.type) && node.text === `:${name}` && node.parent?.type === 'argument_list') {
    const method = field(node.parent.parent, 'method')?.text ?? '';
    if (/^(before|after|around)_|^validate$/.test(method)) return { kind: 'reference', path: [name] };
    return /send|^(method|try|delegate|alias_method|helper_method)$/.test(method)
      ? { kind: 'reference', path: [OPAQUE, name] }
      : undefined;
  }
  if (!isName(node) || node.text !== name) return undefined;
  const around = ancestors(node);
  if (isImport(node, around, name, file)) return { kind: 'import', path: [name] };
  if (around[0]?.type === 'token_tree') return inMacro(node);

  if (around[0]?.type === 'infix_expression' && around[0].namedChild(1)?.id === node.id)
    return { kind: 'call', path: [...pathOf(around[0].firstNamedChild, rules), name], arity: 1 };

  let [whole, depth] = [node, 0];
  const extend = (parent: Node) =>
    rules.members.includes(parent.type)
      ? parent.endIndex === whole.endIndex
      : /^(generic_|template_(function|method|type)|navigation_suffix|member_binding|command_name|user_type)/.test(
          parent.type,
        );
  while (around[depth] && extend(around[depth]!)) whole = around[depth++]!;
  const parent = around[depth];
  if (!parent) return undefined;
  if (rules.calls.includes(parent.type) && holds(calleeNode(parent), node)) {
    const [required = ''] = name === 'require' ? pathOf(parent, rules) : [];
    const isBound =
      required && file.imports().some((it) => it.startIndex <= node.startIndex && node.endIndex <= it.endIndex);
    if (required.startsWith(REQUIRE)) return isBound ? undefined : { kind: 'reference', path: [required] };
    return { kind: 'call', path: calleeOf(parent, rules), arity: argumentsOf(parent).length };
  }
  if (rules.name === 'bash' && !/^(trap|xargs|time|export|exec|retry)$/.test(field(parent, 'name')?.text ?? ''))
    return undefined;
  if (isNaming(whole, parent, around[depth + 1], file)) return undefined;
  // Ruby calls a method by its bare name.
  return {
    kind: rules.name === 'ruby' && node.type === 'identifier' ? 'call' : 'reference',
    path: pathOf(whole, rules),
  };
}

function isImport(node: Node, around: Node[], name: string, file: ParsedFile): boolean {
  if (around.some(({ type }) => IMPORT.test(type)))
    return !around.some(({ type }) => type === 'declaration_list') || file.language !== 'php';
  if (!file.rules.imports?.variable_declarator) return false;
  // CommonJS and default exports have no syntax of their own.
  const isListed = /^(variable_declarator|\w+_pattern|object|pair|assignment_expression|export_statement)$/.test(
    around[0]!.type,
  );
  const statement = around.find(({ type }) => file.rules.imports![type] || file.rules.lambdas.includes(type));
  return (
    isListed &&
    file.imports().some((it) => it.startIndex === statement?.startIndex && [it.local, it.name].includes(name)) &&
    node.type !== 'property_identifier'
  );
}

function isNaming(node: Node, parent: Node, grandparent: Node | undefined, { rules }: ParsedFile): boolean {
  const isField = (name: string) => parent.childrenForFieldName(name).some(({ id }) => id === node.id);
  if (/annotation|^attribute$|binary|boolean|comparison|^(in|is)_|^for_in/.test(parent.type)) return false;
  if (parent.type === 'literal_element')
    return grandparent?.type === 'keyed_element' && grandparent.firstNamedChild!.id === parent.id;
  if (NAMING.some(isField)) return !(rules.name === 'swift' && node.type === 'user_type');
  return NOT_A_USE.test(parent.type) && !['value', 'type'].some(isField) && node.type !== 'user_type';
}

/** The arguments of a Rust macro are bare tokens. */
function inMacro(node: Node): Omit<Mention, 'index'> {
  const path = [node.text];
  for (
    let at = node.previousSibling;
    at && ['.', '::'].includes(at.type);
    at = at.previousSibling?.previousSibling ?? null
  ) {
    path.unshift(at.previousSibling && isName(at.previousSibling) ? at.previousSibling.text : OPAQUE);
    if (path[0] === OPAQUE) break;
  }
  return { kind: node.nextSibling?.text.startsWith('(') ? 'call' : 'reference', path };
}
