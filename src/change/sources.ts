import type { Node, Parser, Tree as Syntax } from 'web-tree-sitter';
import type { Tree } from '../git/tree.js';
import { extensionOf, languageOf, languageOfScript } from './languages/index.js';
import type { Import, Language } from './languages/language.js';
import { MAX_SOURCE_LENGTH } from './limits.js';
import { groupBy, memoize } from './memoize.js';
import { Lines } from './syntax/lines.js';
import { outline } from './syntax/outline.js';
import { parse, parserFor } from './syntax/parser.js';
import type { CodeSymbol, SourceFile } from './types.js';
import { Search } from './uses/search.js';

/** A syntax tree takes some thirty times its text. Past this much text, the oldest trees are freed. */
const KEPT_LENGTH = 4 * 2 ** 20;
const kept = new Set<ParsedFile>();
let keptLength = 0;

export interface PlacedImport extends Import {
  startIndex: number;
  endIndex: number;
}

/** A source file, with a syntax tree that is parsed again if it was freed. */
export class ParsedFile implements SourceFile {
  readonly lines: Lines;
  symbols: CodeSymbol[] = [];
  private syntax?: Syntax;
  private borrowers = 0;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly rules: Language,
    private readonly parser: Parser,
  ) {
    this.lines = new Lines(text);
  }

  get language() {
    return this.rules.name;
  }

  /** Its nodes last until the next `await`, or for as long as `lend` runs. */
  get root(): Node {
    return this.load()!.rootNode;
  }

  load(): Syntax | undefined {
    if (this.syntax) return this.syntax;
    this.syntax = parse(this.parser, this.text);
    if (!this.syntax) return undefined;
    keptLength += this.text.length;
    for (const file of kept) {
      if (keptLength <= KEPT_LENGTH || kept.size < 4) break;
      if (file.borrowers === 0) file.free();
    }
    kept.add(this);
    return this.syntax;
  }

  private free() {
    this.syntax?.delete();
    this.syntax = undefined;
    kept.delete(this);
    keptLength -= this.text.length;
  }

  async lend<T>(use: (root: Node) => T | Promise<T>): Promise<T> {
    this.borrowers++;
    try {
      return await use(this.root);
    } finally {
      this.borrowers--;
    }
  }

  readonly imports = memoize<void, PlacedImport[]>(() => {
    const readers = this.rules.imports ?? {};
    return this.root.descendantsOfType(Object.keys(readers)).flatMap((node) => {
      const found = node.isNamed ? readers[node.type]!(node) : [];
      return found.map((it) => ({ ...it, startIndex: node.startIndex, endIndex: node.endIndex }));
    });
  });

  private readonly byName = memoize<void, Map<string, CodeSymbol[]>>(() => groupBy(this.symbols, (it) => it.shortName));

  named(shortName: string): CodeSymbol[] {
    return this.byName().get(shortName) ?? [];
  }

  /** The definitions around an offset, innermost first. */
  around(index: number): CodeSymbol[] {
    let [low, high] = [-1, this.symbols.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.symbols[middle]!.startIndex <= index) low = middle;
      else high = middle;
    }
    const found: CodeSymbol[] = [];
    for (let at = this.symbols[low]; at; at = this.parents().get(at)) if (index < at.endIndex) found.push(at);
    return found;
  }

  private readonly parents = memoize<void, Map<CodeSymbol, CodeSymbol | undefined>>(() => {
    const parents = new Map<CodeSymbol, CodeSymbol | undefined>();
    let open: CodeSymbol | undefined;
    for (const symbol of this.symbols) {
      while (open && open.endIndex <= symbol.startIndex) open = parents.get(open);
      parents.set(symbol, open);
      open = symbol;
    }
    return parents;
  });
}

/** The source files of one commit, each parsed when it is first asked for. */
export class Sources {
  /** The files in a known language that were not parsed, each with the reason. */
  readonly skipped = new Map<string, string>();

  readonly search: Search;

  constructor(readonly tree: Tree) {
    this.search = new Search(tree);
  }

  readonly get = memoize(async (path: string): Promise<ParsedFile | undefined> => {
    const extension = extensionOf(path);
    if (extension && !languageOf(path)) return undefined;
    const text = await this.tree.read(path);
    const language = text === undefined ? undefined : (languageOf(path) ?? languageOfScript(text));
    if (text === undefined || !language) return undefined;
    if (text.length > MAX_SOURCE_LENGTH) return this.skip(path, `over ${MAX_SOURCE_LENGTH / 2 ** 20} MB`);
    if (isMinified(text)) return this.skip(path, 'minified');
    const parser = await parserFor(language.grammars[extension] ?? Object.values(language.grammars)[0]!);
    const file = new ParsedFile(path, text, language, parser);
    if (!file.load()) return this.skip(path, 'too slow to parse');
    file.symbols = outline(file.root, path, text, file.lines, language);
    return file;
  });

  async languageOf(path: string): Promise<Language | undefined> {
    return languageOf(path) ?? (await this.get(path))?.rules;
  }

  private skip(path: string, reason: string): undefined {
    this.skipped.set(path, reason);
  }
}

/** A large file with hardly any lines. One long line in an ordinary file does not make it so. */
const isMinified = (text: string) => text.length > 200_000 && text.split('\n', 201).length <= 200;
