import type { ChangedSymbol, CodeSymbol, Use } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';
import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import type { Subject } from '../../subject.js';
import { around, isChanged, listing, startOf } from './listing.js';
import { isIgnored } from './scope.js';
import type { Excerpt, ShownLine } from './types.js';

/** How much is shown, in lines: of a symbol whole, around each change of a longer one, and before each call. */
export interface Depth {
  whole: number;
  context: number;
  callers: number;
  beforeCall: number;
  helpers: number;
}

export const DEPTHS = {
  glance: { whole: 15, context: 3, callers: 2, beforeCall: 2, helpers: 0 },
  claim: { whole: 50, context: 6, callers: 6, beforeCall: 6, helpers: 3 },
  defence: { whole: 600, context: 60, callers: 12, beforeCall: 30, helpers: 6 },
} satisfies Record<string, Depth>;

const HEAD_LINES = 20;
const HELPER_LINES = 20;
const REST = { whole: 20, afterConstant: 4 };
const SIBLINGS = { count: 2, lines: 4 };
const LOOKUP = { lines: 150, definitions: 3, files: 4, mentions: 40 };

/** `append(` and `fmt.Errorf(` are not the project's, and looking for them would parse half the repository. */
const OWN_CALL = /(?<=(?:^|[^\w.])(?:self\.|this\.)?)\w{4,60}(?=\()/g;
const ASSIGNED = /\b(\w{1,80})(?:: [^=]{1,60})? ?:?= /;
const COMPOUND = /_|[a-z][A-Z]|^(?:auth|valid|verif|saniti|escape|check|allow)/;

const isFunction = ({ kind }: CodeSymbol) => kind === 'function' || kind === 'method';
const within = ({ startLine, endLine }: CodeSymbol, line: number) => startLine <= line && line <= endLine;

/** Cuts excerpts from the change and the code around it. Files that the config ignores yield none. */
export class Excerpts {
  private readonly lines: (path: string) => Promise<ShownLine[]>;
  private readonly changed: Map<string, ChangedSymbol[]>;

  constructor(private readonly subject: Subject) {
    const { range, change } = subject;
    const files = new Map(change.files.map((file) => [file.path, file]));
    this.changed = groupBy(change.symbols, ({ current }) => current.file);
    this.lines = memoize(async (path) =>
      isIgnored(subject, path) ? [] : listing(path, range.head, range.mergeBase, files.get(path)),
    );
  }

  private async current(path: string): Promise<ShownLine[]> {
    return (await this.lines(path)).flatMap((line) => (line.source === 'code' ? { ...line, added: false } : []));
  }

  /** A changed symbol: whole if it is short, and otherwise its head and its changed regions. */
  async symbol({ current }: ChangedSymbol, { whole, context }: Depth): Promise<Excerpt> {
    const inFile = this.changed.get(current.file)!;
    const holds = ({ before, after }: ChangedSymbol, { source, path, line }: ShownLine) => {
      const side = source === 'code' ? after : before;
      return side?.file === path && within(side, line);
    };
    // All top-level hunks of a file have one id. What is defined inside a class or a hunk has an excerpt of its own.
    const parts = inFile.filter((it) => it.current.id === current.id);
    const isInner = ({ current: it }: ChangedSymbol) =>
      it.kind !== 'hunk' &&
      (current.kind === 'hunk' || (current.kind === 'class' && it.name.startsWith(`${current.name}.`)));
    const inner = inFile.filter(isInner);
    const own = (line: ShownLine) => parts.some((it) => holds(it, line)) && !inner.some((it) => holds(it, line));
    const all = await this.lines(current.file);
    if (current.kind === 'hunk') {
      const outside = around(all, (line) => !inner.some((it) => holds(it, line)));
      return { title: current.id, lines: around(outside, own, Math.min(context, DEPTHS.claim.context)) };
    }
    const lines = around(all, own);
    const wanted = (line: ShownLine) => isChanged(line) || isHead(current, line);
    return { title: current.id, lines: lines.length <= whole ? lines : around(lines, wanted, context) };
  }

  /** Each production caller's head and the lines that lead up to its call, and a list of those left out. */
  async callers(symbol: ChangedSymbol, depth: Depth): Promise<{ shown: Excerpt[]; others: string[] }> {
    const titleOf = ({ file, name }: Use) => `${file}::${name}`;
    const uses = (await this.subject.change.callersOf(symbol))
      .filter((use) => !use.isTest && use.within?.id !== symbol.current.id && !isIgnored(this.subject, use.file))
      .sort((a, b) => Number(b.certain) - Number(a.certain));
    const titles = [...new Set(uses.map(titleOf))];
    const shown = titles.slice(0, depth.callers).map(async (title) => {
      const calls = uses.filter((use) => titleOf(use) === title);
      const { file, within: caller } = calls[0]!;
      const lines = (await this.current(file)).filter(({ line }) => !caller || within(caller, line));
      const leadsToCall = ({ line }: ShownLine) =>
        calls.some((call) => call.line - depth.beforeCall <= line && line <= call.line + 1);
      return { title, lines: around(lines, (line) => leadsToCall(line) || Boolean(caller && isHead(caller, line))) };
    });
    return { shown: await Promise.all(shown), others: titles.slice(depth.callers) };
  }

  /** The functions that the added lines call, and what the symbol uses of the rest of its file. */
  async helpers({ current }: ChangedSymbol, { lines }: Excerpt, depth: Depth): Promise<Excerpt[]> {
    if (depth.helpers === 0) return [];
    const added = lines.flatMap((line) => (line.added ? line.text : [])).join('\n');
    const called = [...new Set(added.match(OWN_CALL))].filter(
      (name) => COMPOUND.test(name) && name !== current.shortName,
    );
    const found = await Promise.all(called.slice(0, 2 * depth.helpers).map((name) => this.definitions(name)));
    const helpers = found.flatMap((candidates) => (candidates.length === 1 ? candidates : [])).slice(0, depth.helpers);
    return Promise.all([this.restOfFile(current), ...helpers.map((helper) => this.definition(helper, HELPER_LINES))]);
  }

  /** All the rest of a short file, and of a longer one the constants and fields that the symbol uses. */
  private async restOfFile(symbol: CodeSymbol): Promise<Excerpt> {
    const rest = around(await this.current(symbol.file), ({ line }) => !within(symbol, line));
    if (rest.length <= REST.whole) return { title: symbol.file, lines: rest };
    const words = new Set(symbol.text.match(/\w+/g));
    const functions = (await this.subject.change.head.source(symbol.file))?.symbols.filter(isFunction) ?? [];
    const outside = around(rest, ({ line }) => !functions.some((it) => within(it, line)));
    const defines = ({ text }: ShownLine) => words.has(ASSIGNED.exec(text.slice(0, 200))?.[1] ?? '');
    return startOf({ title: symbol.file, lines: around(outside, defines, 0, REST.afterConstant) }, REST.whole);
  }

  /** The other definitions that a sentence names between backticks. */
  async namedIn(sentence: string, except: ChangedSymbol[]): Promise<Excerpt[]> {
    const names = [...new Set(sentence.match(/(?<=`)[\w.]{1,80}(?=(?:\(\))?`)/g))]
      .filter((name) => !except.some(({ current }) => current.name.includes(name)))
      .slice(0, DEPTHS.claim.helpers);
    const found = await Promise.all(names.map((name) => this.definitions(name)));
    return Promise.all(found.flatMap((it) => (it.length === 1 ? this.definition(it[0]!, HELPER_LINES) : [])));
  }

  /** How the nearest old functions beside a new entry point begin, which shows a guard that they have and it lacks. */
  async siblings(symbol: ChangedSymbol): Promise<Excerpt[]> {
    const { change, current } = symbol;
    if (change !== 'added' || !isFunction(current)) return [];
    if ((await this.subject.change.callersOf(symbol)).some((use) => use.within && !use.isTest)) return [];
    const changed = new Set(this.changed.get(current.file)!.map((it) => it.current.id));
    const ownerOf = ({ name, shortName }: CodeSymbol) => name.slice(0, -shortName.length);
    const distance = ({ startLine }: CodeSymbol) => Math.abs(startLine - current.startLine);
    const nearest = ((await this.subject.change.head.source(current.file))?.symbols ?? [])
      .filter((it) => isFunction(it) && !it.isTest && !changed.has(it.id) && ownerOf(it) === ownerOf(current))
      .sort((a, b) => distance(a) - distance(b));
    return Promise.all(nearest.slice(0, SIBLINGS.count).map((it) => this.definition(it, SIBLINGS.lines)));
  }

  /** The lines of a scanner's flow, or those that a refutation quotes. */
  async places(evidence: Evidence[], context: number): Promise<Excerpt[]> {
    const inHead = evidence.filter(({ source }) => source === 'code');
    const excerpts = [...new Set(inHead.map(({ path }) => path!))].map(async (title) => {
      const cited = ({ line }: ShownLine) => inHead.some((it) => it.path === title && it.line === line);
      return { title, lines: around(await this.current(title), cited, context) };
    });
    return Promise.all(excerpts);
  }

  /** What the model asked for: a file, a definition, or failing those the lines that mention a name. */
  async lookUp(wanted: string): Promise<Excerpt[]> {
    const { head } = this.subject.range;
    if ((await head.read(wanted)) !== undefined) {
      return [startOf({ title: wanted, lines: await this.current(wanted) }, LOOKUP.lines)];
    }
    const name = wanted.replace(/`|\(\)/g, '').trim();
    const word = name.split(/\W+/).findLast(Boolean);
    if (!word) return [];
    const definitions = (await this.definitions(name)).slice(0, LOOKUP.definitions);
    if (definitions.length > 0) return Promise.all(definitions.map((it) => this.definition(it, LOOKUP.lines)));
    const mentions = ({ text }: ShownLine) => text.split(/\W+/).includes(word);
    const excerpts = (await head.filesWith([word])).slice(0, LOOKUP.files).map(async (title) => {
      return { title, lines: around(await this.current(title), mentions, 1, 4).slice(0, LOOKUP.mentions) };
    });
    return Promise.all(excerpts);
  }

  private async definitions(name: string): Promise<CodeSymbol[]> {
    return (await this.subject.change.head.definitions(name)).filter(({ isTest }) => !isTest);
  }

  private async definition(symbol: CodeSymbol, most: number): Promise<Excerpt> {
    const lines = (await this.current(symbol.file)).filter(({ line }) => within(symbol, line));
    return startOf({ title: symbol.id, lines }, most);
  }
}

/** A line of the symbol's decorators or signature. */
function isHead({ startLine, text, signature }: CodeSymbol, { source, line }: ShownLine): boolean {
  if (source !== 'code' || line < startLine || line > startLine + HEAD_LINES) return false;
  const head = text.slice(0, text.indexOf(signature) + signature.length).trimEnd();
  return line < startLine + head.split('\n').length;
}
