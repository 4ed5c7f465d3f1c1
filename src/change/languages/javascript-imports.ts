import type { Node, Tree } from 'web-tree-sitter';
import { childOfType, field, unquote } from '../syntax/nodes.js';
import type { Import } from './language.js';

/** ES modules and CommonJS alike. What `module.exports` is set to counts as the default export. */
export const imports: Record<string, (node: Node) => Import[]> = {
  import_statement(node) {
    const required = childOfType(node, 'import_require_clause');
    const module = unquote(field(required ?? node, 'source')?.text ?? '');
    if (required) return [{ local: required.firstNamedChild!.text, module }];
    return (childOfType(node, 'import_clause')?.namedChildren ?? []).flatMap((part): Import[] => {
      if (part.type === 'identifier') return [{ local: part.text, module, name: 'default' }];
      if (part.type === 'namespace_import') return [{ local: part.lastNamedChild!.text, module }];
      return specifiers(part, module);
    });
  },

  export_statement(node) {
    const module = unquote(field(node, 'source')?.text ?? '');
    const clause = childOfType(node, 'export_clause');
    if (clause) return specifiers(clause, module).map((it) => ({ ...it, outward: true }));
    if (module)
      return [{ local: childOfType(node, 'namespace_export')?.lastNamedChild?.text ?? '*', module, outward: true }];
    const isDefault = node.children.some(({ type }) => type === 'default' || type === '=');
    return isDefault ? offered('default', node.lastNamedChild) : [];
  },

  variable_declarator(node) {
    const value = field(node, 'value');
    const isMember = value?.type === 'member_expression';
    const module = required(isMember ? value.firstNamedChild : value);
    const target = field(node, 'name');
    if (module === undefined || !target) return [];
    if (target.type === 'identifier')
      return [{ local: target.text, module, name: isMember ? value.lastNamedChild!.text : undefined }];
    return target.namedChildren.map((it) => ({
      local: (field(it, 'value') ?? it).text,
      module,
      name: (field(it, 'key') ?? it).text,
    }));
  },

  assignment_expression(node) {
    const [matched, name] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(field(node, 'left')?.text ?? '') ?? [];
    const value = field(node, 'right');
    if (!matched) return [];
    if (name || value?.type !== 'object') return offered(name ?? 'default', value);
    return value.namedChildren.flatMap((it) =>
      it.type === 'spread_element'
        ? offered('*', it.firstNamedChild)
        : offered((field(it, 'key', 'name') ?? it).text, field(it, 'value') ?? it),
    );
  },
};

const specifiers = (list: Node, module: string): Import[] =>
  list.namedChildren.flatMap((it) => {
    const name = field(it, 'name')?.text;
    return name ? { local: field(it, 'alias')?.text ?? name, module, name } : [];
  });

function required(node: Node | null | undefined): string | undefined {
  if (node?.type !== 'call_expression' && node?.type !== 'await_expression') return undefined;
  return /^(?:await\s+import|require)\s*\(\s*['"`]([^'"`$]+)['"`]\s*\)$/.exec(node.text)?.[1];
}

function offered(local: string, value: Node | null | undefined): Import[] {
  const module = required(value);
  if (module !== undefined) return [{ local, module, outward: true }];
  // `memo(Card)` and `connect(…)(Card)` give a component that renders `Card`.
  const wrapped = value?.type === 'call_expression' ? field(value, 'arguments')?.firstNamedChild : undefined;
  if (wrapped && /^[A-Z][a-z]/.test(wrapped.text)) return offered(local, wrapped);
  const named = value?.type.endsWith('identifier') ? value : field(value, 'name', 'constructor');
  return named ? [{ local, module: '', name: named.text, outward: true }] : [];
}

const exportedByTree = new WeakMap<Tree, Set<string | undefined>>();

/** The names that a file exports apart from where it defines them. */
export function exportedNames(tree: Tree): Set<string | undefined> {
  if (!exportedByTree.has(tree)) {
    const found = tree.rootNode.namedChildren
      .map((node) => (node.type === 'expression_statement' ? (node.firstNamedChild ?? node) : node))
      .flatMap((node) => imports[node.type]?.(node) ?? []);
    exportedByTree.set(tree, new Set(found.filter(({ module }) => module === '').map(({ name }) => name)));
  }
  return exportedByTree.get(tree)!;
}
