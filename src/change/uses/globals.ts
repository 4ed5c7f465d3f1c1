import { posix } from 'node:path';
import { memoize } from '../../support/memoize.js';
import { extensionOf, familyOf } from '../languages/index.js';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { ownerName, prefixOf } from '../syntax/declarations.js';
import type { CodeSymbol } from '../types.js';
import { occurrences } from './mentions.js';

const DECLARING =
  /\b(class|interface|struct|enum|record|object|module|trait|protocol|actor|type|extension|impl|def|fn|fun|func|function)\b[^=;{"]{0,120}$/;
const MAX_CANDIDATES = 50;

/** A look at the text that rules out most files which only use the name. */
function mayDefine(text: string, name: string, from: ParsedFile): boolean {
  for (const index of occurrences(text, name)) {
    const before = text
      .slice(Math.max(0, index - 120), index)
      .split('\n')
      .at(-1)!;
    if (from.language === 'go' ? /^(func (\(.*\) )?|type |var |\t)$/.test(before) : DECLARING.test(before)) return true;
    const hasNoKeyword = ['c', 'cpp', 'csharp', 'bash'].includes(from.language);
    if (hasNoKeyword && !/=|\((?!\*$)|return |(\.|->)$/.test(before) && !/^\s+$/.test(before)) return true;
  }
  return false;
}

/** Every use of a framework's base class asks the same question of thousands of files. */
const searchesIn = memoize<Sources, Map<string, Promise<string[]>>>(() => new Map(), new WeakMap());

/** The files within reach of `from` that may define the name, parsed. */
export async function filesDefining(
  sources: Sources,
  from: ParsedFile,
  name: string,
  among?: string[],
): Promise<ParsedFile[]> {
  const search = async () =>
    sources.search.having(among ?? (await candidates(sources, from, name)), (text) => mayDefine(text, name, from));
  const known = searchesIn(sources);
  const key = [
    extensionOf(from.path),
    from.language,
    name,
    from.rules.reach === 'folder' && posix.dirname(from.path),
    among,
  ].join('\0');
  if (!known.has(key)) known.set(key, search());
  const paths = await known.get(key)!;
  const files = await Promise.all(paths.slice(0, MAX_CANDIDATES).map(sources.get));
  return files.filter((file) => !!file).filter(({ rules }) => familyOf(from.rules).includes(rules));
}

async function candidates({ search }: Sources, from: ParsedFile, name: string): Promise<string[]> {
  const project = await search.project();
  const extension = extensionOf(from.path);
  if (from.rules.reach === 'folder') {
    return project.filesIn(posix.dirname(from.path)).filter((path) => extensionOf(path) === extension);
  }
  const namedAfterIt = from.rules.namespace ? project.endingIn(`${name}.${extension}`) : [];
  if (from.language === 'java') return [...namedAfterIt, ...project.endingIn(`${name}.kt`)];
  return namedAfterIt.length > 0 ? namedAfterIt : search.filesWith(name, from.rules);
}

const namespaceOf = ({ rules, text }: ParsedFile) => rules.namespace?.exec(text)?.[1]?.replaceAll('\\', '.') ?? '';

/** The top-level definitions that a name may mean in another file: in `namespace`, or else wherever `from` sees. */
export async function globalsNamed(
  sources: Sources,
  from: ParsedFile,
  name: string,
  { namespace, inside = '' }: { namespace?: string; inside?: string },
): Promise<CodeSymbol[]> {
  const found = (await filesDefining(sources, from, name)).flatMap((file) =>
    file
      .named(name)
      .filter((it) => isGlobal(it, file, inside))
      .map((symbol) => ({ symbol, file })),
  );
  const where = (test: (file: ParsedFile) => boolean) =>
    found.filter(({ file }) => test(file)).map(({ symbol }) => symbol);
  if (namespace !== undefined) return where((file) => isIn(file, namespace));
  if (!from.rules.namespace) {
    const innermost = Math.max(...found.map(({ symbol }) => symbol.name.length));
    return where(() => true).filter((it) => it.name.length === innermost);
  }
  const opened = from.imports().flatMap(({ local, module }) => (local === '*' ? module : []));
  const tiers = [
    where((file) => namespaceOf(file) === namespaceOf(from)),
    where((file) => opened.includes(namespaceOf(file))),
    // C# has project-wide `using`s, and PHP falls back on its root namespace.
    where((file) => from.language === 'csharp' || namespaceOf(file) === ''),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

function isGlobal(symbol: CodeSymbol, file: ParsedFile, inside: string): boolean {
  const owner = ownerName(symbol);
  if (owner) return file.language === 'ruby' && symbol.kind === 'class' && `${inside}.`.startsWith(`${owner}.`);
  if (/\.(c|cc|cpp|cxx)$/.test(file.path)) return symbol.exported;
  return !file.rules.fileLocal?.test(prefixOf(symbol));
}

function isIn(file: ParsedFile, namespace: string): boolean {
  if (file.rules.namespace) return `.${namespaceOf(file)}`.endsWith(namespace === '.' ? '.' : `.${namespace}`);
  const last = namespace.split('.').at(-1)!;
  return (file.text.match(/\bnamespace [\w:]+/g) ?? []).some((it) => it.split(/[ :]+/).includes(last));
}
