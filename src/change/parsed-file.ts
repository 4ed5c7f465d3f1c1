import type { Node } from 'web-tree-sitter';
import { groupBy } from '../support/group-by.js';
import { memoize } from '../support/memoize.js';
import type { Import, Language } from './languages/language.js';
import type { Fold } from './syntax/folds.js';
import type { Lines } from './syntax/lines.js';
import type { Trees } from './syntax/trees.js';
import type { CodeSymbol, SourceFile } from './types.js';

export interface PlacedImport extends Import {
  startIndex: number;
  endIndex: number;
}

/** A source file with its symbols, imports and syntax. */
export class ParsedFile implements SourceFile {
  constructor(
    readonly path: string,
    readonly text: string,
    readonly rules: Language,
    readonly lines: Lines,
    readonly trees: Trees,
    readonly symbols: CodeSymbol[],
  ) {}

  get language() {
    return this.rules.name;
  }

  /** The root of a tree that is complete around these offsets. */
  rootAt(indexes: number[]): Node {
    return this.trees.root(this.trees.foldsAt(indexes))!;
  }

  /** The smallest node around a part of the text. It lasts until the next `await`, or for as long as `lend` runs. */
  nodeAt(startIndex: number, endIndex = startIndex + 1): Node {
    const root = this.rootAt([startIndex]);
    return root.descendantForIndex(startIndex, endIndex) ?? root;
  }

  lend<T>(use: (root: Node) => T | Promise<T>): Promise<T> {
    return this.trees.lend(use);
  }

  /** Lends a tree that is complete in a symbol, or at the top level, but perhaps not in the definitions inside. */
  lendOwn<T>(symbol: CodeSymbol | undefined, use: (root: Node) => T | Promise<T>): Promise<T> {
    return this.trees.lend(use, this.foldsByOwner().get(symbol) ?? []);
  }

  private readonly foldsByOwner = memoize<void, Map<CodeSymbol | undefined, Fold[]>>(() =>
    groupBy(this.trees.folds, ({ first }) => this.around(this.lines.start(first))[0]),
  );

  readonly imports = memoize<void, PlacedImport[]>(() => {
    const { imports: readers, importWord = /\bimport\b/g } = this.rules;
    const found: Node[][] = [];
    let end = 0;
    // A walk of the whole tree costs a quarter as much as parsing it.
    for (const { index } of readers ? this.text.matchAll(importWord) : []) {
      const statement = index >= end && this.trees.root()!.firstChildForIndex(index);
      if (!statement) continue;
      if (statement.startIndex === index && readers![statement.type]) {
        found.push([statement]);
        continue;
      }
      if (found.at(-1)?.[0]?.id === statement.id) found.pop();
      end = statement.endIndex;
      found.push(statement.descendantsOfType(Object.keys(readers!)).filter((node) => node.isNamed));
    }
    return found
      .flat()
      .flatMap((node) =>
        readers![node.type]!(node).map((it) => ({ ...it, startIndex: node.startIndex, endIndex: node.endIndex })),
      );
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
