import { field } from '../syntax/nodes.js';
import type { Language } from './language.js';

export const csharp: Language = {
  name: 'csharp',
  grammars: { cs: 'c_sharp' },
  classes: ['class', 'interface', 'struct', 'record', 'enum'].map((it) => `${it}_declaration`),
  functions: ['method_declaration', 'constructor_declaration', 'local_function_statement', 'operator_declaration'],
  properties: ['property_declaration', 'indexer_declaration'],
  lambdas: ['lambda_expression', 'anonymous_method_expression'],
  calls: ['invocation_expression', 'object_creation_expression'],
  members: ['member_access_expression', 'conditional_access_expression', 'qualified_name'],
  comments: ['comment'],
  strings: ['string_literal', 'verbatim_string_literal', 'raw_string_literal', 'interpolated_string_expression'],
  decorators: ['attribute_list'],
  branches: ['if_statement', 'conditional_expression'],
  bindings: ['variable_declarator', 'parameter', 'property_declaration', 'foreach_statement'],
  nameOf(node) {
    if (node.type === 'indexer_declaration') return node.children.find(({ type }) => type === 'this');
    if (node.type !== 'property_declaration') return field(node, 'name', 'operator');
    return node.descendantsOfType(['block', 'arrow_expression_clause']).length > 0 ? field(node, 'name') : undefined;
  },
  isExported: ({ prefix, parent }) =>
    /\b(public|protected)\s/.test(prefix) || parent?.node.type === 'interface_declaration',
  testMark: /\[(Fact|Theory|Test|TestMethod|TestCase)\b/,
  reach: 'everywhere',
  importWord: /\busing [\w. =]{1,300};/g,
  openClasses: true,
  implicitSelf: true,
  imports: {
    using_directive(node) {
      const [, alias, path = ''] = /using\s+(?:static\s+)?(?:(\w+)\s*=\s*)?([\w.]+)/.exec(node.text) ?? [];
      const dot = path.lastIndexOf('.');
      return [
        alias
          ? { local: alias, module: path.slice(0, Math.max(dot, 0)), name: path.slice(dot + 1) }
          : { local: '*', module: path },
      ];
    },
  },
  namespace: /^namespace[ \t]+([\w.]+)/m,
};
