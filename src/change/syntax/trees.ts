import type { Node, Parser, Point, Range, Tree } from 'web-tree-sitter';
import type { Hunk } from '../types.js';
import type { Fold } from './folds.js';
import type { Lines } from './lines.js';
import { parse } from './parser.js';

/** A tree takes some thirty times its text. Past this much text, the oldest trees are freed. */
const KEPT_LENGTH = 10 * 2 ** 20;
const kept = new Set<Trees>();
let keptLength = 0;

/** After this many trees of one file, parsing it whole is the cheaper way. */
const MAX_VERSIONS = 8;

/** The syntax tree of one file, unfolded as it is needed. Nodes last until the next `await`, or through `lend`. */
export class Trees {
  /** The last is the most complete. The others are kept for the nodes that were taken from them. */
  private readonly versions: Tree[] = [];
  private readonly folded: Set<Fold>;
  private readonly foldByLine: Fold[] = [];
  private borrowers = 0;
  /** How much of the text its tree shares with that of the next version, at no cost. */
  private shared = 0;

  constructor(
    private readonly text: string,
    private readonly lines: Lines,
    private readonly parser: Parser,
    readonly folds: Fold[],
  ) {
    this.folded = new Set(folds);
    for (const fold of folds) for (let line = fold.first; line <= fold.last; line++) this.foldByLine[line] = fold;
  }

  foldsAt(indexes: number[]): Fold[] {
    return indexes.flatMap((index) => this.foldByLine[this.lines.at(index)] ?? []);
  }

  /** The root of a tree in which these folds are open. Undefined if the parser gave up. */
  root(open: Fold[] = [], old = this.versions.at(-1)): Node | undefined {
    const opened = open.filter((fold) => this.folded.delete(fold));
    if (this.versions.length > 0 && opened.length === 0) return this.versions.at(-1)!.rootNode;
    if (this.versions.length >= MAX_VERSIONS) this.folded.clear();
    const tree = this.keep(parse(this.parser, this.text, { old, ranges: this.unfolded() }));
    if (!tree?.rootNode.hasError || (this.folded.size === 0 && !old)) return tree?.rootNode;
    // A fold may be the cause, and recovery from an error differs with the tree that was reused.
    this.folded.clear();
    return this.keep(parse(this.parser, this.text, {}))?.rootNode;
  }

  private unfolded(): Range[] | undefined {
    if (this.folded.size === 0) return undefined;
    const cuts = [...this.folded].flatMap(({ first, last }) => [this.lines.start(first), this.lines.start(last + 1)]);
    const edges = [0, ...cuts, this.text.length];
    return edges.flatMap((start, at) => (at % 2 === 0 ? this.range(start, edges[at + 1]!) : []));
  }

  /** Parses this version of a file from the tree of its next, which spares all that the hunks leave alone. */
  parseFrom(next: Trees, hunks: Hunk[]): Node | undefined {
    const edits = hunks.map(({ oldStart, newStart, removed, added }) => ({
      own: span(this.lines, oldStart, removed.length),
      theirs: span(next.lines, newStart, added.length),
    }));
    const rest = (text: string, cuts: number[][]) =>
      [...cuts, [text.length]].map(([start], at) => text.slice(cuts[at - 1]?.[1] ?? 0, start)).join('\0');
    // Hunks leave out changed line endings, and a tree that is edited wrongly parses wrongly.
    const agree =
      rest(
        this.text,
        edits.map(({ own }) => own),
      ) ===
      rest(
        next.text,
        edits.map(({ theirs }) => theirs),
      );
    const theirs = next.versions.at(-1);
    if (!agree || theirs?.rootNode.hasError !== false || edits.length > 200) return this.root();
    const old = theirs.copy();
    for (const { own, theirs } of edits.reverse()) {
      const [startPosition, from, to] = [next.point(theirs[0]), this.point(own[0]), this.point(own[1])];
      old.edit({
        startIndex: theirs[0],
        oldEndIndex: theirs[1],
        newEndIndex: theirs[0] + own[1] - own[0],
        startPosition,
        oldEndPosition: next.point(theirs[1]),
        newEndPosition: { row: startPosition.row + to.row - from.row, column: to.column },
      } as Parameters<Tree['edit']>[0]);
    }
    this.shared = edits.reduce((length, { own }) => length - (own[1] - own[0]), this.text.length);
    const root = this.root([], old);
    old.delete();
    return root;
  }

  async lend<T>(use: (root: Node) => T | Promise<T>, open = this.folds): Promise<T> {
    this.borrowers++;
    try {
      const result = use(this.root(open)!);
      // An `await` here for every use would keep all the trees of a large change on loan at once.
      return result instanceof Promise ? await result : result;
    } finally {
      this.borrowers--;
    }
  }

  private point(index: number): Point {
    const line = this.lines.at(index);
    return { row: line - 1, column: index - this.lines.start(line) };
  }

  private range(startIndex: number, endIndex: number): Range {
    return { startIndex, endIndex, startPosition: this.point(startIndex), endPosition: this.point(endIndex) };
  }

  private keep(tree: Tree | undefined): Tree | undefined {
    if (tree) this.versions.push(tree);
    if (kept.has(this)) return tree;
    keptLength += this.text.length - this.shared;
    for (const other of kept) {
      if (keptLength <= KEPT_LENGTH || kept.size < 4) break;
      if (other.borrowers === 0) other.free();
    }
    kept.add(this);
    return tree;
  }

  private free() {
    for (const tree of this.versions.splice(0)) tree.delete();
    kept.delete(this);
    keptLength -= this.text.length - this.shared;
    this.shared = 0;
  }
}

/** For no lines, git gives the line before the place. */
function span(lines: Lines, start: number, count: number): [number, number] {
  const first = count === 0 ? start + 1 : start;
  return [lines.start(first), lines.start(first + count)];
}
