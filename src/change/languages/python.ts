import { posix } from 'node:path';
import type { Node } from 'web-tree-sitter';
import { childOfType, field } from '../syntax/nodes.js';
import type { Import, Language, Project } from './language.js';

export const python: Language = {
  name: 'python',
  grammars: { py: 'python', pyi: 'python' },
  classes: ['class_definition'],
  functions: ['function_definition'],
  lambdas: ['lambda'],
  calls: ['call'],
  members: ['attribute'],
  comments: ['comment'],
  strings: ['string', 'concatenated_string'],
  decorators: ['decorator'],
  branches: ['if_statement', 'elif_clause', 'conditional_expression'],
  bindings: [
    ...['assignment', 'parameters', 'lambda_parameters', 'typed_parameter', 'default_parameter'],
    ...['typed_default_parameter', 'for_statement', 'for_in_clause', 'as_pattern', 'named_expression'],
  ],
  isExported: ({ name }) => !name.startsWith('_') || name.endsWith('__'),
  reach: 'file',
  imports: {
    import_statement: (node) =>
      names(node).map(({ name, alias }) => {
        const [top = name] = name.split('.');
        return alias ? { local: alias, module: name } : { local: top, module: top };
      }),
    import_from_statement: (node): Import[] => {
      const module = field(node, 'module_name')?.text ?? '';
      if (childOfType(node, 'wildcard_import')) return [{ local: '*', module }];
      return names(node).map(({ name, alias }) => ({ local: alias ?? name, module, name }));
    },
  },
  locate,
};

const names = (node: Node) =>
  node
    .childrenForFieldName('name')
    .map((it) => ({ name: (field(it, 'name') ?? it).text, alias: field(it, 'alias')?.text }));

function locate(module: string, from: string, project: Project): string[] {
  const dots = /^\.*/.exec(module)![0].length;
  const path = module.slice(dots).replaceAll('.', '/');
  if (dots > 0) {
    const stem = posix.join(from, '../'.repeat(dots), path, '.');
    return [posix.join(stem, '__init__.py'), `${stem}.py`].filter((file) => project.has(file)).slice(0, 1);
  }
  // Any folder that is not itself a package may be on the import path. The nearest wins.
  const found = [`${path}/__init__.py`, `${path}.py`].flatMap((suffix) =>
    project.endingIn(suffix).map((file) => ({ file, root: file.slice(0, -suffix.length) })),
  );
  const rooted = found.filter(({ root }) => root === '' || !project.has(`${root}__init__.py`));
  const above = rooted.filter(({ root }) => from.startsWith(root)).sort((a, b) => b.root.length - a.root.length);
  return (above.length > 0 ? above.slice(0, 1) : rooted).map(({ file }) => file);
}
