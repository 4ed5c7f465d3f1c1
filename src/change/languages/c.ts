import type { Node } from 'web-tree-sitter';
import { field } from '../syntax/nodes.js';
import type { Language } from './language.js';

export const c: Language = {
  name: 'c',
  grammars: { c: 'c' },
  classes: ['struct_specifier', 'union_specifier', 'enum_specifier', 'class_specifier'],
  functions: ['function_definition', 'preproc_function_def'],
  lambdas: ['lambda_expression'],
  calls: ['call_expression', 'new_expression'],
  members: ['field_expression', 'qualified_identifier'],
  comments: ['comment'],
  strings: ['string_literal', 'raw_string_literal', 'concatenated_string'],
  decorators: ['attribute_declaration'],
  branches: ['if_statement', 'conditional_expression'],
  bindings: ['declaration', 'init_declarator', 'parameter_declaration', 'field_declaration', 'for_range_loop'],
  nameOf(node) {
    if (node.type === 'function_definition') return unqualified(declaredName(node));
    if (node.type.endsWith('_specifier') && !field(node, 'body')) return undefined;
    return field(node, 'name') ?? (node.parent?.type === 'type_definition' ? declaredName(node.parent) : undefined);
  },
  isExported: ({ prefix, parent }) => parent !== undefined || !/\bstatic\s/.test(prefix),
  reach: 'everywhere',
};

/** Headers are read as C++, which nearly all C headers also are. */
export const cpp: Language = {
  ...c,
  name: 'cpp',
  grammars: Object.fromEntries(['cc', 'cpp', 'cxx', 'h', 'hh', 'hpp', 'hxx'].map((it) => [it, 'cpp'])),
  ownerOf(node) {
    const name = node.type === 'function_definition' ? declaredName(node) : undefined;
    return name?.type === 'qualified_identifier' ? name.text.split('::').at(-2)?.split('<')[0] : undefined;
  },
  implicitSelf: true,
  openClasses: true,
  // The macro in `class SHOP_API Widget {` would make the class a function.
  noise: /(?<=\bclass |\bstruct )[A-Z][A-Z\d_]{2,60}(?= (?!final\b)\w{1,80}\s{0,40}(?:final\b|:(?!:)|\{(?!\})))/g,
};

const unqualified = (name?: Node): Node | undefined =>
  name?.type === 'qualified_identifier' ? unqualified(field(name, 'name')) : name;

function declaredName(node: Node): Node | undefined {
  let at = field(node, 'declarator');
  while (at?.type.endsWith('_declarator')) at = field(at, 'declarator') ?? at.lastNamedChild ?? undefined;
  return at;
}
