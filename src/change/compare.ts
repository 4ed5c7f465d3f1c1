import { Pairing } from './pairing.js';
import type { Sources } from './sources.js';
import { Lines } from './syntax/lines.js';
import type { ChangedFile, ChangedSymbol, CodeSymbol, DiffLine } from './types.js';

/** A file with more hunks than this, such as a lock file, gets one symbol that spans them all. */
const MAX_HUNKS = 30;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#(?![\w![]))/;

/** One version of a changed file. */
class Side {
  readonly lines: Lines;
  /** By line, the innermost symbol that holds it or has it as a comment above. */
  private readonly owners: (CodeSymbol | undefined)[] = [];
  private readonly firstLines = new Map<CodeSymbol, number>();

  constructor(
    readonly file: ChangedFile,
    readonly path: string,
    readonly text: string,
    readonly symbols: CodeSymbol[] | undefined,
  ) {
    this.lines = new Lines(text);
    for (const symbol of symbols ?? []) {
      let first = symbol.startLine;
      const outer = this.owners[first];
      while (first > 1 && this.owners[first - 1] === outer && COMMENT_LINE.test(this.line(first - 1))) first--;
      this.owners.length = Math.max(this.owners.length, symbol.endLine + 1);
      this.owners.fill(symbol, first, symbol.endLine + 1);
      this.firstLines.set(symbol, first);
    }
  }

  private line(line: number): string {
    return this.text.slice(this.lines.start(line), this.lines.end(line));
  }

  /** Symbols that share a line cannot be told apart by lines, so those compare their whole text too. */
  ownText(symbol: CodeSymbol): string {
    const { startLine, endLine, text } = symbol;
    const last = this.owners[endLine]!;
    // With no closing brace, a class ends where its last method does.
    const endsAlone = last === symbol || (last.endIndex === symbol.endIndex && last.startLine > startLine);
    if (this.owners[startLine] !== symbol || !endsAlone) return text.replaceAll('\r', '');
    const first = this.firstLines.get(symbol)!;
    return this.owners
      .slice(first, endLine + 1)
      .map((owner, at) => (owner === symbol ? this.line(first + at) : ''))
      .filter((line) => line.trim())
      .join('\n');
  }

  /** With the comment above it. */
  wholeText(symbol: CodeSymbol): string {
    return this.text.slice(this.lines.start(this.firstLines.get(symbol)!), this.lines.end(symbol.endLine));
  }

  /** Stands for the changed lines that are in no definition. */
  hunk(changed: DiffLine[]): CodeSymbol | undefined {
    const loose = changed.filter(({ line, text }) => !this.owners[line] && (!this.symbols || text.trim()));
    return loose[0] && this.span(loose[0].line, loose.at(-1)!.line);
  }

  span(startLine: number, endLine: number): CodeSymbol {
    const name = this.symbols ? '(top level)' : '(file)';
    const [startIndex, endIndex] = [this.lines.start(startLine), this.lines.end(endLine)];
    const place = { file: this.path, startLine, endLine, startIndex, endIndex };
    const text = this.text.slice(startIndex, endIndex);
    const isTest = this.file.role === 'test';
    return {
      id: `${this.path}::${name}`,
      name,
      shortName: name,
      kind: 'hunk',
      ...place,
      text,
      signature: '',
      exported: false,
      isTest,
    };
  }
}

async function sideOf(file: ChangedFile, path: string, sources: Sources, exists: boolean): Promise<Side> {
  if (!exists || file.content === 'binary') return new Side(file, path, '', undefined);
  const [text, source] = await Promise.all([
    sources.tree.read(path),
    file.content === 'text' || sources.isBase ? sources.get(path) : undefined,
  ]);
  return new Side(file, path, text ?? '', source?.symbols);
}

/** The symbols that differ, in the order of their files and lines. */
export async function compare(files: ChangedFile[], base: Sources, head: Sources): Promise<ChangedSymbol[]> {
  const left = new Pairing(new Set(), new Set());
  const inPlace = await Promise.all(
    files.map(async (file) => {
      const [old, next] = await Promise.all([
        sideOf(file, file.oldPath, base, file.status !== 'added'),
        sideOf(file, file.path, head, file.status !== 'removed'),
      ]);
      // If only one side could be parsed, its symbols were neither added nor removed.
      const lopsided = base.skipped.has(file.oldPath) || head.skipped.has(file.path);
      const plain = (side: Side) => new Side(file, side.path, side.text, undefined);
      return lopsided
        ? compareHunks(plain(old), plain(next))
        : [...compareSymbols(old, next, left), ...compareHunks(old, next)];
    }),
  );
  const newPaths = new Map(files.map(({ oldPath, path }) => [oldPath, path]));
  const order = new Map(
    files.flatMap(({ oldPath, path }, index) => [[oldPath, index] as const, [path, index] as const]),
  );
  const byPlace = (a: CodeSymbol, b: CodeSymbol) =>
    order.get(a.file)! - order.get(b.file)! || a.startIndex - b.startIndex;
  // Files finish parsing in no fixed order, and the pairing must not depend on that.
  const rest = new Pairing(new Set([...left.before].sort(byPlace)), new Set([...left.after].sort(byPlace)));
  const relocated = rest
    .relocated(({ file }) => newPaths.get(file) ?? file)
    .map(([before, after]) => {
      const renamed = before.shortName !== after.shortName;
      return difference(renamed ? 'renamed' : 'moved', before, after);
    });
  return [
    ...inPlace.flat(),
    ...relocated,
    ...[...rest.before].map((before) => difference('removed', before, undefined)),
    ...[...rest.after].map((after) => difference('added', undefined, after)),
  ].sort((a, b) => byPlace(a.current, b.current));
}

function difference(change: ChangedSymbol['change'], before?: CodeSymbol, after?: CodeSymbol): ChangedSymbol {
  return { change, before, after, current: (after ?? before)! };
}

/** Adds the symbols that have no namesake on the other side to `left`. */
function compareSymbols(old: Side, next: Side, left: Pairing): ChangedSymbol[] {
  const pairing = new Pairing(new Set(old.symbols), new Set(next.symbols));
  const pairs = [...pairing.by(({ name, signature }) => `${name} ${signature}`), ...pairing.by(({ name }) => name)];
  pairing.before.forEach((it) => left.before.add(it));
  pairing.after.forEach((it) => left.after.add(it));
  if (old.path !== next.path) return pairs.map((pair) => difference('moved', ...pair));
  return pairs
    .filter(([before, after]) => before.text !== after.text || old.wholeText(before) !== next.wholeText(after))
    .filter(([before, after]) => old.ownText(before) !== next.ownText(after))
    .map((pair) => difference('modified', ...pair));
}

function compareHunks(old: Side, next: Side): ChangedSymbol[] {
  const { hunks, status, content } = next.file;
  if (content === 'binary' || (hunks.length === 0 && !next.symbols?.length && !old.symbols?.length)) {
    const [before, after] = [
      status === 'added' ? undefined : old.span(1, 1),
      status === 'removed' ? undefined : next.span(1, 1),
    ];
    return [difference(status === 'renamed' ? 'moved' : status, before, after)];
  }
  const merged = { removed: hunks.flatMap((it) => it.removed), added: hunks.flatMap((it) => it.added) };
  return (hunks.length > MAX_HUNKS && !next.symbols ? [merged] : hunks).flatMap(({ removed, added }) => {
    const [before, after] = [old.hunk(removed), next.hunk(added)];
    return before || after ? difference(!before ? 'added' : after ? 'modified' : 'removed', before, after) : [];
  });
}
