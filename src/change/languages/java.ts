import type { Node } from 'web-tree-sitter';
import type { Import, Language } from './language.js';

export const java: Language = {
  name: 'java',
  grammars: { java: 'java' },
  classes: ['class', 'interface', 'enum', 'record', 'annotation_type'].map((it) => `${it}_declaration`),
  functions: ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
  lambdas: ['lambda_expression'],
  calls: ['method_invocation', 'object_creation_expression'],
  members: ['field_access', 'method_reference', 'scoped_identifier', 'scoped_type_identifier'],
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal'],
  decorators: ['annotation', 'marker_annotation'],
  branches: ['if_statement', 'ternary_expression'],
  bindings: [
    ...['variable_declarator', 'formal_parameter', 'enhanced_for_statement', 'resource', 'lambda_expression'],
    'inferred_parameters',
  ],
  isExported: ({ prefix, parent }) =>
    /\b(public|protected)\s/.test(prefix) ||
    (parent?.node.type === 'interface_declaration' && !/\bprivate\s/.test(prefix)),
  testMark: /@(Parameterized)?Test\b/,
  reach: 'everywhere',
  fileLocal: /\bprivate\s/,
  implicitSelf: true,
  imports: { import_declaration: dottedImport },
  namespace: /^package[ \t]+([\w.]+)/m,
};

/** `import a.b.C`, `import static a.b.C.d`, `import a.b.*`, and Kotlin's `import a.b.C as D`. */
export function dottedImport(node: Node): Import[] {
  const [, module, name, alias] = /^import\s+(?:static\s+)?([\w.]+)\.(\w+|\*)(?:\s+as\s+(\w+))?/.exec(node.text) ?? [];
  if (!module || !name) return [];
  return [name === '*' ? { local: name, module } : { local: alias ?? name, module, name }];
}
