import type { Tree } from '../git/tree.js';
import { memoize } from '../support/memoize.js';
import { extensionOf, languageOf, languageOfScript } from './languages/index.js';
import type { Language } from './languages/language.js';
import { MAX_SOURCE_LENGTH } from './limits.js';
import { ParsedFile } from './parsed-file.js';
import { foldsOf, type Fold } from './syntax/folds.js';
import { Lines } from './syntax/lines.js';
import { outline } from './syntax/outline.js';
import { parserFor } from './syntax/parser.js';
import { Trees } from './syntax/trees.js';
import type { ChangedFile } from './types.js';
import { Search } from './uses/search.js';

/** The source files of one commit, each parsed when it is first asked for. */
export class Sources {
  /** The files in a known language that were not parsed, each with the reason. */
  readonly skipped = new Map<string, string>();
  readonly search: Search;
  private readonly changed: Map<string, ChangedFile>;

  /** For the base of a change, `next` is its head. */
  constructor(
    readonly tree: Tree,
    files: ChangedFile[] = [],
    private readonly next?: Sources,
  ) {
    this.search = new Search(tree);
    this.changed = new Map(files.map((file) => [next ? file.oldPath : file.path, file]));
  }

  get isBase(): boolean {
    return this.next !== undefined;
  }

  readonly get = memoize(async (path: string): Promise<ParsedFile | undefined> => {
    const extension = extensionOf(path);
    if (extension && !languageOf(path)) return undefined;
    const change = this.changed.get(path);
    const [text, later] = await Promise.all([
      this.tree.read(path),
      change?.status === 'modified' ? this.next?.get(path) : undefined,
    ]);
    const language = text === undefined ? undefined : (languageOf(path) ?? languageOfScript(text));
    if (text === undefined || !language) return undefined;
    if (text.length > MAX_SOURCE_LENGTH) return this.skip(path, `over ${MAX_SOURCE_LENGTH / 2 ** 20} MB`);
    if (isMinified(text)) return this.skip(path, 'minified');
    const parser = await parserFor(language.grammars[extension] ?? Object.values(language.grammars)[0]!);
    const lines = new Lines(text);
    const trees = new Trees(
      language.noise ? text.replace(language.noise, (it) => ' '.repeat(it.length)) : text,
      lines,
      parser,
      this.untouched(language.folding ? foldsOf(text, language.folding) : [], change),
    );
    const root = later?.rules === language ? trees.parseFrom(later.trees, change!.hunks) : trees.root();
    if (!root) return this.skip(path, 'too slow to parse');
    return new ParsedFile(path, text, language, lines, trees, outline(root, path, text, lines, language));
  });

  async languageOf(path: string): Promise<Language | undefined> {
    return languageOf(path) ?? (await this.get(path))?.rules;
  }

  /** The checks will read each function that changed, so it is not folded to begin with. */
  private untouched(folds: Fold[], change?: ChangedFile): Fold[] {
    const touched = new Set(
      change?.hunks.flatMap(({ oldStart, newStart, removed, added }) => {
        const [start, lines] = this.isBase ? [oldStart, removed] : [newStart, added];
        return [start, ...lines.map(({ line }) => line)];
      }),
    );
    return folds.filter(({ first, last }) => {
      for (let line = first - 1; line <= last + 1; line++) if (touched.has(line)) return false;
      return true;
    });
  }

  private skip(path: string, reason: string): undefined {
    this.skipped.set(path, reason);
  }
}

/** A large file with many blocks to a line. One long string in an ordinary file does not make it so. */
const isMinified = (text: string) => text.length > 20_000 && text.split('{').length > 5 * text.split('\n').length;
