import type { Node } from 'web-tree-sitter';
import { field } from '../syntax/nodes.js';
import type { Language } from './language.js';

export const ruby: Language = {
  name: 'ruby',
  grammars: { rb: 'ruby', rake: 'ruby' },
  classes: ['class', 'module'],
  functions: ['method', 'singleton_method'],
  lambdas: ['do_block', 'block'],
  calls: ['call'],
  members: ['scope_resolution'],
  comments: ['comment'],
  strings: ['string', 'heredoc_body', 'subshell'],
  decorators: [],
  branches: ['if', 'unless', 'elsif', 'if_modifier', 'unless_modifier', 'conditional'],
  bindings: [
    'assignment',
    'operator_assignment',
    'method_parameters',
    'block_parameters',
    'optional_parameter',
    'keyword_parameter',
  ],
  ownerOf: (node) => field(field(node, 'name'), 'scope')?.text.replaceAll('::', '.'),
  isExported: ({ node }) => node.type !== 'method' || !isPrivate(node),
  reach: 'everywhere',
  openClasses: true,
  mixins: /^[ \t]*(?:include|extend|prepend)[ \t]+([\w:]+)/gm,
  implicitSelf: true,
};

/** `private def a`, or a bare `private` further up in the class. */
function isPrivate(method: Node): boolean {
  const { parent } = method;
  if (parent?.type === 'argument_list') return field(parent.parent, 'method')?.text === 'private';
  const marks = method.tree.rootNode.text.slice(parent?.startIndex, method.startIndex);
  const indent = method.startPosition.column;
  const found = [...`${' '.repeat(indent)}${marks}`.matchAll(/^( *)(private|protected|public)[ \t]*(?:#.*)?\r?$/gm)];
  return (found.findLast((it) => it[1]!.length <= indent)?.[2] ?? 'public') !== 'public';
}
