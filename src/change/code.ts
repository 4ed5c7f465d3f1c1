import type { Node } from 'web-tree-sitter';
import { languages } from './languages/index.js';
import type { Codebase, CodeSymbol, LanguageName, SourceFile } from './types.js';

/** The file's text with its comments and docstrings turned to spaces. Offsets and lines stay as they were. */
export function blankComments(root: Node, { text, language }: SourceFile): string {
  let code = '';
  for (const { startIndex, endIndex } of root.descendantsOfType(proseTypes(language)).filter(isProse)) {
    if (startIndex < code.length) continue;
    code += text.slice(code.length, startIndex) + text.slice(startIndex, endIndex).replace(/[^\r\n]/g, ' ');
  }
  return code + text.slice(code.length);
}

/** The types of the nodes that may be a comment or a docstring. `isProse` tells which are. */
export const proseTypes = (language: LanguageName): string[] => [
  ...languages[language].comments,
  ...(language === 'python' ? ['expression_statement'] : []),
];

export const isProse = (node: Node): boolean => node.type !== 'expression_statement' || isDocstring(node);

const isDocstring = (statement: Node) =>
  statement.namedChildCount === 1 &&
  statement.firstNamedChild!.type === 'string' &&
  statement.descendantsOfType('interpolation').length === 0;

/** The code of a file or symbol with no comments, docstrings or blank lines. Undefined for an unknown language. */
export function codeOf(codebase: Codebase, what: string | CodeSymbol): Promise<string | undefined> {
  const { file, startIndex, endIndex } =
    typeof what === 'string' ? { file: what, startIndex: 0, endIndex: Infinity } : what;
  return codebase.withSyntax(file, (root, source) =>
    blankComments(root, source)
      .slice(startIndex, endIndex)
      .split('\n')
      .map((line) => line.trimEnd())
      .filter(Boolean)
      .join('\n'),
  );
}

/** What a file offers to other code: each exported name with its signatures, spacing aside. */
export async function apiOf(codebase: Codebase, path: string): Promise<Map<string, string> | undefined> {
  return codebase.withSyntax(path, (root, file) => {
    const api = new Map<string, string>();
    const add = (name: string, signature: string) =>
      api.set(name, [api.get(name) ?? [], signature].flat().sort().join('\n'));
    const code = blankComments(root, file);
    for (const { name, signature, startIndex } of file.symbols.filter((it) => it.exported && !it.isTest)) {
      const start = file.text.indexOf(signature, startIndex);
      const spaced = code.slice(start, start + signature.length).replace(/\s+/g, ' ');
      add(name, spaced.replace(/ ?([^\w ]) ?/g, '$1').replace(/,([)\]>])/g, '$1'));
    }
    for (const statement of root.namedChildren.filter(({ type }) => type === 'export_statement')) {
      const declared = statement.childForFieldName('declaration');
      const names = [
        ...languages[file.language].imports!.export_statement!(statement).map((it) =>
          it.local === '*' ? `* from ${it.module}` : it.local,
        ),
        ...[declared, ...(declared?.namedChildren ?? [])].flatMap((it) => it?.childForFieldName('name')?.text ?? []),
      ];
      for (const name of names) if (!api.has(name)) add(name, name);
    }
    return api;
  });
}
