import type { Node } from 'web-tree-sitter';
import type { Language } from '../languages/language.js';
import { field } from './nodes.js';

/** An expression as a chain of names: `this.repo.find(id).save` is `this`, `repo`, `find`, CALL, `save`. */
export type Path = string[];
export const CALL = '()';
/** Stands for an expression that is no chain of names. */
export const OPAQUE = '?';
/** Stands for a string, number, list or other value of the language's own. */
export const LITERAL = '#';

/** Starts the part that stands for `require('module')`. */
export const REQUIRE = '<';

export const SELF = new Set(['self', 'this', 'cls', 'Self', 'static']);
export const SUPER = new Set(['super', 'base', 'parent']);

const NAME =
  /identifier(_pattern)?$|^(name|constant|word|this|self|super|base|crate|relative_scope|(this|self|super)_expression)$/;
export const isName = (node: Node) => NAME.test(node.type) && node.namedChildCount === 0;

/** Nodes that stand for their first child. */
const FIRST =
  /^(parenthesized_expression|await|non_null_expression|satisfies_expression|generic_(type|name|function)|template_(type|function|method)|(pointer|nullable|optional|named)_type|type|type_annotation|variable_name|command_name|expression_list|constructor_invocation|(delegation|inheritance)_specifier|navigation_suffix|member_binding_expression|callable_reference|postfix_unary_expression)$/;
/** Nodes that stand for their last child. */
const LAST = /^((await|try|unary|reference|pointer|as)_expression|(reference|dynamic|abstract)_type)$/;
/** Types that pass method calls on to the type inside them. */
const SEE_THROUGH =
  /^(Optional|Annotated|Promise|Box|A?[rR]c|Result|Option|Data|State|Task|(std::)?(unique|shared)_ptr)\s*[<[]/;
const LITERALS =
  /string|^(integer|float|number|array|list|dictionary|hash|set|tuple|regex|(predefined|primitive|integral|slice|map|array)_type)$|comprehension$/;
const MAX_LENGTH = 40;

export function pathOf(node: Node | null | undefined, language: Language, depth = 0): Path {
  if (!node || depth > MAX_LENGTH) return [OPAQUE];
  const of = (child: Node | null | undefined) => pathOf(child, language, depth + 1);
  const { type } = node;
  if (isName(node)) return [node.text];
  if (type === 'instance_variable') return ['self', node.text];
  const required = type === 'call_expression' && /^require\(['"]([^'"]+)['"]\)$/.exec(node.text);
  if (required) return [REQUIRE + required[1]];
  if (language.calls.includes(type)) return [...calleeOf(node, language, depth), CALL];
  if (/^(generic_type|generic_name|subscript|template_type)$/.test(type) && SEE_THROUGH.test(node.text)) {
    const inner = node.namedChild(1);
    return of(type === 'subscript' ? inner : inner?.firstNamedChild);
  }
  if (type === 'type_descriptor') return of(field(node, 'type'));
  if (type === 'qualified_identifier' && SEE_THROUGH.test(node.text)) return of(node.lastNamedChild);
  if (language.members.includes(type) || /^(user_type|namespace_name)$/.test(type)) {
    return node.namedChildren.filter((it) => !/comment$|^optional_chain$|^type_arguments$/.test(it.type)).flatMap(of);
  }
  if (type === 'union_type' || (type === 'binary_operator' && node.parent?.type === 'type')) {
    const kinds = node.namedChildren.filter(({ text }) => !/^(None|null|undefined)$/.test(text));
    return kinds.length === 1 ? of(kinds[0]) : [OPAQUE];
  }
  // Python lets a type be written in quotes.
  if (type === 'string' && node.parent?.type === 'type')
    return /^.([\w.]+).$/.exec(node.text)?.[1]!.split('.') ?? [OPAQUE];
  if (FIRST.test(type)) return of(node.firstNamedChild);
  if (LAST.test(type)) return of(node.lastNamedChild);
  return [LITERALS.test(type) ? LITERAL : OPAQUE];
}

/** The node that names what a call calls. Some grammars keep the receiver beside it. */
export const calleeNode = (call: Node) =>
  field(call, 'function', 'method', 'name', 'constructor', 'type', 'macro', 'constructed_type') ?? call.firstNamedChild;

export function calleeOf(call: Node, language: Language, depth = 0): Path {
  const receiver = field(call, 'object', 'receiver', 'scope');
  const name = pathOf(calleeNode(call), language, depth + 1);
  return receiver ? [...pathOf(receiver, language, depth + 1), ...name] : name;
}

export const lastName = (path: Path) => path.findLast((part) => part !== CALL) ?? OPAQUE;
