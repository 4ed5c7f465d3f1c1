import { childOfType, field } from '../syntax/nodes.js';
import { dottedImport, java } from './java.js';
import type { Language } from './language.js';

export const kotlin: Language = {
  ...java,
  name: 'kotlin',
  grammars: { kt: 'kotlin', kts: 'kotlin' },
  classes: ['class_declaration', 'object_declaration'],
  functions: ['function_declaration', 'secondary_constructor'],
  properties: ['property_declaration'],
  lambdas: ['lambda_literal', 'anonymous_function'],
  calls: ['call_expression'],
  members: ['navigation_expression'],
  strings: ['string_literal', 'multiline_string_literal'],
  decorators: ['annotation'],
  branches: ['if_expression'],
  bindings: ['property_declaration', 'parameter', 'class_parameter', 'lambda_parameters', 'for_statement'],
  nameOf: (node) =>
    node.type === 'property_declaration'
      ? childOfType(node, 'getter', 'setter') && childOfType(node, 'variable_declaration')?.firstNamedChild
      : (field(node, 'name') ?? node.children.find(({ type }) => type === 'constructor')),
  isExported: ({ prefix }) => !/\b(private|internal)\s/.test(prefix),
  imports: { import: dottedImport },
};
