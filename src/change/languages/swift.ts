import { childOfType, field } from '../syntax/nodes.js';
import type { Language } from './language.js';

export const swift: Language = {
  name: 'swift',
  grammars: { swift: 'swift' },
  classes: ['class_declaration', 'protocol_declaration'],
  functions: ['function_declaration', 'protocol_function_declaration', 'init_declaration', 'deinit_declaration'],
  properties: ['property_declaration', 'subscript_declaration'],
  lambdas: ['lambda_literal'],
  calls: ['call_expression', 'constructor_expression'],
  members: ['navigation_expression'],
  comments: ['comment', 'multiline_comment'],
  strings: ['line_string_literal', 'multi_line_string_literal', 'raw_string_literal'],
  decorators: ['attribute'],
  branches: ['if_statement', 'guard_statement', 'ternary_expression'],
  bindings: ['property_declaration', 'parameter', 'lambda_parameter', 'for_statement'],
  nameOf: (node) =>
    node.type === 'property_declaration'
      ? childOfType(node, 'computed_property', 'willset_didset_block') && field(node, 'name')
      : (node.children.find(({ type }) => /^(init|deinit|subscript)$/.test(type)) ?? field(node, 'name')),
  isExported: ({ prefix, parent }) =>
    /\b(public|open|extension)\s/.test(prefix) || parent?.node.type === 'protocol_declaration',
  reach: 'everywhere',
  openClasses: true,
  fileLocal: /\b(file)?private\s/,
  implicitSelf: true,
};
