import { posix } from 'node:path';
import { extensionOf, familyOf } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import type { FileLimit } from '../limits.js';
import { roleOf } from '../roles.js';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { isConstructor, isOperator, ownerName, prefixOf } from '../syntax/declarations.js';
import type { CodeSymbol, Use } from '../types.js';
import { judge } from './judge.js';
import { mentionsOf } from './mentions.js';
import type { Target } from './target.js';

const MAX_ALIASES = 20;

const byCodeUnits = (a: string, b: string) => Number(a > b) - Number(a < b);

export interface Found {
  uses: Use[];
  /** Files that hold the name and were not read: too many, or not parsable. */
  unread: string[];
  filesRead: number;
}

/** Reads the nearest of the files that may use the symbol, production code first. */
export async function findUses(sources: Sources, symbol: CodeSymbol, limit: FileLimit): Promise<Found> {
  const language = await sources.languageOf(symbol.file);
  if (!language || symbol.kind === 'hunk' || symbol.anonymous || isOperator(symbol))
    return { uses: [], unread: [], filesRead: 0 };
  const home = await sources.get(symbol.file);
  const current = home?.named(symbol.shortName).filter(({ id }) => id === symbol.id) ?? [];
  const owner = ownerName(symbol).split('.').at(-1)!;
  const constructs = isConstructor(symbol);
  const target: Target = {
    symbol,
    language,
    constructs,
    isGhost: current.length === 0,
    overloads: current,
    namesakes: [],
  };

  const words = new Set([constructs ? owner : symbol.shortName.replace(/=$/, '')]);
  const mentioned: { file: ParsedFile; word: string }[] = [];
  const unread = new Set<string>();
  for (const word of words) {
    const paths = nearestFirst(await candidates(sources, target, word, home), symbol.file);
    const others = paths.filter((path) => roleOf(path) !== 'test').length;
    const most = Math.min(limit.files, others + limit.tests);
    paths.slice(most).forEach((path) => unread.add(path));
    const files = await Promise.all(paths.slice(0, most).map(sources.get));
    files.forEach((file, index) => file || (sources.skipped.has(paths[index]!) && unread.add(paths[index]!)));
    for (const file of files) {
      if (!file || !familyOf(language).includes(file.rules)) continue;
      target.namesakes.push(
        ...file
          .named(word === symbol.shortName.slice(0, -1) ? symbol.shortName : word)
          .filter((it) => it.id !== symbol.id && !it.isTest),
      );
      const aliases = await aliasesOf(word, file, sources);
      mentioned.push(...[word, ...aliases.local].map((it) => ({ file, word: it })), ...aliases.elsewhere);
      if (words.size < MAX_ALIASES) aliases.offered.forEach((it) => words.add(it));
    }
  }

  const distinct = new Map(mentioned.map((it) => [`${it.file.path} ${it.word}`, it]));
  const uses = [...distinct.values()].flatMap(({ file, word }) =>
    mentionsOf(file, word).map(async (mention): Promise<Use | undefined> => {
      const certainty = await judge(sources, file, mention, target);
      return certainty && { ...placeOf(file, mention.index), kind: mention.kind, certain: certainty === 'certain' };
    }),
  );
  const order = (a: Use, b: Use) =>
    Number(a.isTest) - Number(b.isTest) || byCodeUnits(a.file, b.file) || a.index - b.index;
  return {
    uses: (await Promise.all(uses)).filter((it) => !!it).sort(order),
    unread: [...unread],
    filesRead: new Set(mentioned.map(({ file }) => file)).size,
  };
}

function placeOf(file: ParsedFile, index: number): Omit<Use, 'kind' | 'certain'> {
  const [within] = file.around(index);
  const isTest = within?.isTest ?? roleOf(file.path) === 'test';
  const name = within?.name ?? '(top level)';
  return { file: file.path, line: file.lines.at(index), name, index, quote: file.lines.quote(index), within, isTest };
}

/** The files in which the language's rules let the word mean the symbol. */
async function candidates(
  { search }: Sources,
  { symbol, language }: Target,
  word: string,
  home?: ParsedFile,
): Promise<string[]> {
  if (isFileLocal(symbol, language, home)) return [symbol.file];
  if (language.reach !== 'folder') return search.filesWith(word, language);
  const folder = posix.dirname(symbol.file);
  if (!symbol.exported) {
    const beside = (await search.project())
      .filesIn(folder)
      .filter((it) => extensionOf(it) === extensionOf(symbol.file));
    return search.having(beside, word);
  }
  const imported = folder === '.' ? '' : `${posix.basename(folder)}"`;
  const mayUse = (text: string, path: string) =>
    posix.dirname(path) === folder || (symbol.kind === 'method' ? text.includes(`.${word}`) : text.includes(imported));
  return search.having(await search.filesWith(word, language), mayUse);
}

function isFileLocal(symbol: CodeSymbol, language: Language, home?: ParsedFile): boolean {
  if (symbol.kind === 'function' && ownerName(symbol) && home?.around(symbol.startIndex)[1]) return true;
  if (/\.(c|cc|cpp|cxx)$/.test(symbol.file)) return !symbol.exported;
  // A file with no `import` or `export` is a script, whose names other scripts see.
  const isModule = !!language.imports?.export_statement && /^(import|export)\b/m.test(home?.text ?? '');
  return isModule ? !symbol.exported && !ownerName(symbol) : !!language.fileLocal?.test(prefixOf(symbol));
}

function nearestFirst(paths: string[], home: string): string[] {
  const folders = home.split('/');
  const rank = (path: string) => {
    const shared = path.split('/').findIndex((part, index) => part !== folders[index]);
    return shared < 0 ? -Infinity : (roleOf(path) === 'test' ? 1000 : 0) - shared;
  };
  return paths
    .map((path) => ({ path, rank: rank(path) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ path }) => path);
}

/** The other names that a file gives to a word: for itself, for its importers, and theirs for its default export. */
async function aliasesOf(word: string, file: ParsedFile, sources: Sources) {
  const renamed = file.imports().filter(({ name, local }) => name === word && local !== word);
  const isDefault =
    renamed.some(({ local }) => local === 'default') ||
    (/^(default|exports)$/.test(word) && file.named(word).length > 0);
  const named = renamed.filter(({ local }) => local !== 'default');
  const result = {
    local: named.filter(({ outward }) => !outward).map(({ local }) => local),
    offered: named
      .filter(({ outward }) => outward || ['python', 'rust'].includes(file.language))
      .map(({ local }) => local),
    elsewhere: [] as { file: ParsedFile; word: string }[],
  };
  if (!isDefault) return result;
  const stem = posix.basename(file.path.replace(/(\/index)?\.\w+$/, ''));
  const importers = await sources.search.having(await sources.search.filesWith(stem, file.rules), (text) =>
    [`${stem}'`, `${stem}"`, `${stem}.`, `${stem}/index`].some((it) => text.includes(`/${it}`)),
  );
  for (const importer of await Promise.all(importers.map(sources.get))) {
    if (importer) result.elsewhere.push({ file: importer, word: 'require' });
    for (const { local, module, name = 'default', outward } of importer?.imports() ?? []) {
      if (name !== 'default' || !module.includes(stem)) continue;
      if (outward) result.offered.push(local);
      else result.elsewhere.push({ file: importer!, word: local });
    }
  }
  return result;
}
