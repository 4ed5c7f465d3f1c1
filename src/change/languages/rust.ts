import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { mayHandle } from '../syntax/handlers.js';
import { field } from '../syntax/nodes.js';
import type { Import, Language, Project } from './language.js';

export const rust: Language = {
  name: 'rust',
  grammars: { rs: 'rust' },
  classes: ['struct_item', 'enum_item', 'trait_item', 'union_item'],
  functions: ['function_item', 'function_signature_item', 'macro_definition'],
  lambdas: ['closure_expression'],
  extensions: ['impl_item', 'mod_item'],
  calls: ['call_expression', 'macro_invocation', 'struct_expression'],
  members: ['field_expression', 'scoped_identifier', 'scoped_type_identifier'],
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal', 'raw_string_literal'],
  decorators: ['attribute_item'],
  branches: ['if_expression'],
  bindings: ['let_declaration', 'parameter', 'field_declaration', 'closure_parameters', 'for_expression'],
  nameOf: (node) => field(node, node.type === 'impl_item' ? 'type' : 'name'),
  isExported: ({ node, prefix, parent }) =>
    node.type === 'impl_item' ||
    /\bpub\s/.test(prefix) ||
    parent?.node.type === 'trait_item' ||
    !!field(parent?.node, 'trait'),
  testMark: /#\[(cfg\(test\)|(\w+::)?test\b)/,
  reach: 'file',
  folding: {
    head: /\bfn \w|^ *\)/,
    mayDefine: (body) =>
      /\b(?:fn|struct|enum|trait|union|mod) \w|\bimpl\b|macro_rules!|\buse [\w{]{1,80}(?:::|;| as )/m.test(body) ||
      mayHandle(body, '|'),
  },
  importWord: /\b(use|mod)\b/g,
  openClasses: true,
  imports: {
    use_declaration: (node) => useTree(field(node, 'argument'), []),
    mod_item: (node) => (field(node, 'body') ? [] : useTree(field(node, 'name'), ['self'])),
  },
  locate,
};

function useTree(node: Node | null | undefined, prefix: string[]): Import[] {
  if (!node) return [];
  const under = (path: Node | null | undefined) => [...prefix, ...(path?.text.split('::') ?? [])];
  if (node.type === 'use_list') return node.namedChildren.flatMap((it) => useTree(it, prefix));
  if (node.type === 'scoped_use_list') return useTree(field(node, 'list'), under(field(node, 'path')));
  if (node.type === 'use_wildcard') return [{ local: '*', module: under(node.firstNamedChild).join('::') }];
  const parts = node.type === 'self' ? [...prefix] : under(node.type === 'use_as_clause' ? field(node, 'path') : node);
  const name = parts.pop() ?? '';
  const local = field(node, 'alias')?.text ?? name;
  return [parts.length > 0 ? { local, module: parts.join('::'), name } : { local, module: name }];
}

async function locate(module: string, from: string, project: Project): Promise<string[]> {
  const [first = '', ...rest] = module.split('::');
  const own = from.replace(/(\/|^)(mod|lib|main)\.rs$|\.rs$/, '') || '.';
  const filesAt = (...parts: string[]) => {
    const stem = posix.join(...parts.map((it) => (it === 'super' ? '..' : it)));
    const tried = [`${stem}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((it) => posix.join(stem, it))];
    return tried.filter((it) => project.has(it));
  };
  if (first === 'crate') return filesAt(/^(.*\/)?src(?=\/)/.exec(from)?.[0] ?? posix.dirname(from), ...rest);
  const near = filesAt(own, first === 'self' ? '.' : first, ...rest);
  if (near.length > 0) return near;
  const manifests = project.endingIn('Cargo.toml');
  const texts = await Promise.all(manifests.map((path) => project.read(path)));
  const index = texts.findIndex((it) => /^name *= *"(.*)"/m.exec(it ?? '')?.[1]?.replaceAll('-', '_') === first);
  return index < 0 ? [] : filesAt(posix.dirname(manifests[index]!), 'src', ...rest);
}
