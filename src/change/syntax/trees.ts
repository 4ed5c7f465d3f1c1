import type { Node, Parser, Point, Range, Tree } from 'web-tree-sitter';
import type { Hunk } from '../types.js';
import type { Lines } from './lines.js';
import { parse } from './parser.js';

/** A top-level function from its first character to its last, and the inside of its braces. */
export interface Body {
  start: number;
  open: number;
  close: number;
}

/** A tree takes some thirty times its text. Past this much text, the oldest trees are freed. */
const KEPT_LENGTH = 10 * 2 ** 20;
const kept = new Set<Trees>();
let keptLength = 0;

/** The syntax trees of one file, each parsed when it is needed. Nodes last until the next `await`, or through `lend`. */
export class Trees {
  private whole?: Tree;
  private skeleton?: Tree;
  private readonly parts = new Map<Body, Tree>();
  private borrowers = 0;
  /** How much of the text its tree shares with that of the next version, at no cost. */
  private shared = 0;

  constructor(
    private readonly text: string,
    private readonly lines: Lines,
    private readonly parser: Parser,
    /** Most of a file that only calls a changed symbol is of no interest, so these are parsed one by one. */
    private bodies: Body[],
  ) {}

  /** Undefined if the parser gave up. */
  parseWhole(old?: Tree): Node | undefined {
    this.whole ??= this.keep(parse(this.parser, this.text, { old }));
    return this.whole?.rootNode;
  }

  /** The file, perhaps without the bodies of its functions. */
  parseOutline(): Node | undefined {
    if (this.whole || this.bodies.length === 0) return this.parseWhole();
    const edges = [0, ...this.bodies.flatMap(({ open, close }) => [open, close]), this.text.length];
    const ranges = edges.flatMap((start, at) => (at % 2 === 0 ? this.range(start, edges[at + 1]!) : []));
    this.skeleton ??= this.keep(parse(this.parser, this.text, { ranges }));
    if (this.skeleton?.rootNode.hasError === false) return this.skeleton.rootNode;
    this.bodies = [];
    return this.parseWhole();
  }

  /** The root of a tree that is complete around the offset. */
  rootAt(index: number): Node {
    const body = this.whole ? undefined : this.bodies.find(({ open, close }) => open <= index && index < close);
    if (!body) return this.parseOutline()!;
    if (!this.parts.has(body)) {
      this.parts.set(
        body,
        this.keep(parse(this.parser, this.text, { ranges: [this.range(body.start, body.close + 1)] }))!,
      );
    }
    return this.parts.get(body)!.rootNode;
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
    if (!agree || next.whole?.rootNode.hasError !== false || edits.length > 200) return this.parseWhole();
    const old = next.whole.copy();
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
    const root = this.parseWhole(old);
    old.delete();
    return root;
  }

  async lend<T>(use: (root: Node) => T | Promise<T>): Promise<T> {
    this.borrowers++;
    try {
      const result = use(this.parseWhole()!);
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
    for (const tree of [this.whole, this.skeleton, ...this.parts.values()]) tree?.delete();
    this.whole = this.skeleton = undefined;
    this.parts.clear();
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
