import { childOfType, field } from '../syntax/nodes.js';
import type { Language } from './language.js';

export const php: Language = {
  name: 'php',
  grammars: { php: 'php' },
  classes: ['class', 'interface', 'trait', 'enum'].map((it) => `${it}_declaration`),
  functions: ['function_definition', 'method_declaration'],
  lambdas: ['anonymous_function', 'arrow_function'],
  calls: ['function_call', 'member_call', 'nullsafe_member_call', 'scoped_call', 'object_creation'].map(
    (it) => `${it}_expression`,
  ),
  members: [
    'member_access_expression',
    'nullsafe_member_access_expression',
    'class_constant_access_expression',
    'qualified_name',
  ],
  comments: ['comment'],
  strings: ['string', 'encapsed_string', 'heredoc', 'nowdoc'],
  decorators: ['attribute_list'],
  branches: ['if_statement', 'else_if_clause', 'conditional_expression'],
  bindings: ['assignment_expression', 'simple_parameter', 'property_promotion_parameter', 'property_element'],
  isExported: ({ prefix }) => !/\bprivate\s/.test(prefix),
  reach: 'everywhere',
  importWord: /\buse\b/g,
  mixins: /^[ \t]+use[ \t]+([\w\\]+)/gm,
  fileLocal: /\bprivate\s/,
  imports: {
    namespace_use_declaration(node) {
      const group = childOfType(node, 'namespace_name')?.text.split('\\') ?? [];
      return node.descendantsOfType('namespace_use_clause').map((clause) => {
        const parts = [...group, ...clause.firstNamedChild!.text.split('\\')].filter(Boolean);
        const name = parts.pop()!;
        return { local: field(clause, 'alias')?.text ?? name, module: parts.join('.') || '.', name };
      });
    },
  },
  namespace: /^(?:<\?php[ \t]+)?namespace[ \t]+([\w\\]+)/m,
};
