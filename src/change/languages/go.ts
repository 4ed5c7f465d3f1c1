import { posix } from 'node:path';
import { memoize } from '../../support/memoize.js';
import { mayHandle } from '../syntax/handlers.js';
import { field, unquote } from '../syntax/nodes.js';
import type { Language, Project } from './language.js';

export const go: Language = {
  name: 'go',
  grammars: { go: 'go' },
  classes: ['type_spec'],
  functions: ['function_declaration', 'method_declaration'],
  lambdas: ['func_literal'],
  calls: ['call_expression', 'composite_literal'],
  members: ['selector_expression', 'qualified_type'],
  comments: ['comment'],
  strings: ['interpreted_string_literal', 'raw_string_literal'],
  decorators: [],
  branches: ['if_statement'],
  bindings: ['parameter_declaration', 'short_var_declaration', 'var_spec', 'field_declaration', 'range_clause'],
  nameOf(node) {
    if (node.type !== 'func_literal') return field(node, 'name');
    const holder = node.parent?.parent;
    return holder?.type === 'var_spec' ? field(holder, 'name') : undefined;
  },
  ownerOf: (node) => field(node, 'receiver')?.descendantsOfType('type_identifier')[0]?.text,
  isExported: ({ name }) => name.charAt(0) !== name.charAt(0).toLowerCase(),
  reach: 'folder',
  folding: {
    head: /^func /,
    mayDefine: (body) => /(?<!:)= func\(|^\t+type /m.test(body) || mayHandle(body, 'func('),
  },
  openClasses: true,
  mixins: /^[ \t]+\*?([\w.]+)[ \t]*(?:\/\/.*)?\r?$/gm,
  imports: {
    import_spec(node) {
      const module = unquote(field(node, 'path')?.text ?? '');
      const local = field(node, 'name')?.text ?? posix.basename(module.replace(/[/.]v\d+$/, '')).replace(/^go-|-/g, '');
      return [{ local: local === '.' ? '*' : local, module }];
    },
  },
  async locate(module, _from, project) {
    const modules = await modulesOf(project);
    const owner = modules.find(({ name }) => `${module}/`.startsWith(`${name}/`));
    const parts = module.split('/');
    // With no go.mod, the longest end of the import path that is a folder here.
    const guesses = modules.length === 0 ? parts.slice(1).map((_, index) => parts.slice(index + 1).join('/')) : [];
    const folders = owner ? [posix.join(owner.folder, module.slice(owner.name.length))] : guesses;
    const isSource = (path: string) => path.endsWith('.go') && !path.endsWith('_test.go');
    return folders.map((folder) => project.filesIn(folder).filter(isSource)).find((files) => files.length > 0) ?? [];
  },
};

/** Longest name first, since modules nest. */
const modulesOf = memoize(async (project: Project) => {
  const modules = project.endingIn('go.mod').map(async (path) => ({
    folder: posix.dirname(path),
    name: /^module\s+"?([^\s"]+)/m.exec((await project.read(path)) ?? '')?.[1] ?? '',
  }));
  return (await Promise.all(modules)).sort((a, b) => b.name.length - a.name.length);
}, new WeakMap());
