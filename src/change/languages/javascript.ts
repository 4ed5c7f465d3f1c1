import type { Node } from 'web-tree-sitter';
import { field } from '../syntax/nodes.js';
import { imports, exportedNames } from './javascript-imports.js';
import { locate } from './javascript-modules.js';
import type { Language } from './language.js';

export const javascript: Language = {
  name: 'javascript',
  grammars: { js: 'javascript', jsx: 'javascript', mjs: 'javascript', cjs: 'javascript' },
  classes: ['class_declaration', 'abstract_class_declaration', 'class', 'interface_declaration', 'enum_declaration'],
  functions: ['function_declaration', 'generator_function_declaration', 'method_definition'],
  lambdas: ['arrow_function', 'function_expression', 'generator_function'],
  extensions: ['object'],
  calls: ['call_expression', 'new_expression', 'jsx_opening_element', 'jsx_self_closing_element'],
  members: ['member_expression', 'nested_type_identifier', 'nested_identifier'],
  comments: ['comment', 'html_comment'],
  strings: ['string', 'template_string'],
  decorators: ['decorator'],
  branches: ['if_statement', 'ternary_expression'],
  bindings: [
    ...['variable_declarator', 'assignment_expression', 'formal_parameters', 'required_parameter', 'arrow_function'],
    ...['optional_parameter', 'field_definition', 'public_field_definition', 'property_signature'],
    ...['for_in_statement', 'catch_clause'],
  ],
  nameOf,
  ownerOf: (node) => /^(\w+)\.prototype\./.exec(field(node.parent, 'left')?.text ?? '')?.[1],
  isExported: ({ node, name, prefix, parent }) =>
    parent
      ? !name.startsWith('#') && !/\bprivate\s/.test(prefix)
      : /(^|\s)(export\s|(module\.)?exports\b)/.test(prefix + name) || exportedNames(node.tree).has(name),
  reach: 'file',
  importWord: /\b(import|exports?|require)\b/g,
  imports,
  locate,
};

export const typescript: Language = {
  ...javascript,
  name: 'typescript',
  grammars: { ts: 'typescript', mts: 'typescript', cts: 'typescript', tsx: 'tsx' },
};

/** A function, class or object that is a value takes the name that it is given. */
function nameOf(node: Node): Node | undefined {
  if (/_declaration$|^method_definition$/.test(node.type)) return field(node, 'name');
  let holder = node.parent;
  // At the top level, `const f = memo(() => {})` defines f. In a function it is more often `map` or `find`.
  while (node.type !== 'object' && holder?.type === 'arguments' && isWrapper(holder.parent!))
    holder = holder.parent!.parent;
  if (/^(as|satisfies|parenthesized)_expression$/.test(holder?.type ?? '')) holder = holder!.parent;
  switch (holder?.type) {
    case 'variable_declarator':
    case 'public_field_definition':
    case 'field_definition':
    case 'pair': {
      const name = field(holder, 'name', 'property', 'key');
      return name?.type.endsWith('_pattern') ? undefined : name;
    }
    case 'assignment_expression': {
      const left = field(holder, 'left');
      if (left?.text !== 'module.exports') return left?.type === 'subscript_expression' ? undefined : left;
      return node.type === 'object' ? undefined : (field(node, 'name') ?? left);
    }
    case 'export_statement':
      return field(node, 'name') ?? holder.children.find(({ type }) => type === 'default');
    default:
      return undefined;
  }
}

const isWrapper = (call: Node) =>
  /^(\w+|React\.\w+)$/.test(field(call, 'function')?.text ?? '') &&
  !/^(set(Timeout|Interval)|useMemo|computed|useState|useSelector)$/.test(field(call, 'function')!.text);
