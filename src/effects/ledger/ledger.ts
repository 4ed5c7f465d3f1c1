import { shellQuote } from '../../support/shell-quote.js';
import { fromHome, inRepository, resolvePath, type Roots } from '../paths.js';
import type { Effect, LedgerEntry } from '../types.js';
import { asGlob, covers } from './glob.js';
import { KINDS, type Kind, type KindId } from './kinds.js';

export interface Opening extends Pick<LedgerEntry, 'label' | 'fix' | 'path' | 'remote' | 'scratch' | 'doubtful'> {
  kind: KindId | (Kind & { id: string });
  name: string;
  /** Other words by which a task may name it: its port, its user, its image. */
  aliases?: (string | undefined)[];
}

/** Follows one sort of resource through a run. It is called once a run, and its result once for each effect. */
export type Watcher = (ledger: Ledger) => (effect: Effect) => void;

/** A command is matched against the latest open entries of its sort only, which keeps the work linear. */
const MAX_COMPARED = 500;

/** Opened minus closed. What a failed effect would open or close is ignored. */
export class Ledger {
  readonly entries: LedgerEntry[] = [];
  /** The `opened` and `closed` effects since `begin`. */
  news: Effect[] = [];
  private roots: Roots = {};
  private justClosed: LedgerEntry[] = [];
  private readonly byName = new Map<string, LedgerEntry>();
  /** Each open entry that lives in a file, under that file and every folder above it. */
  private readonly byPlace = new Map<string, Set<LedgerEntry>>();

  /** Starts on the next effect. */
  begin(roots: Roots): void {
    this.roots = roots;
    if (this.news.length > 0) [this.news, this.justClosed] = [[], []];
  }

  resolve(path: string, cwd: string): string {
    return resolvePath(path, cwd, this.roots);
  }

  open(effect: Effect, { kind: given, name, aliases = [], ...details }: Opening): LedgerEntry | undefined {
    if (effect.outcome === 'failed') return undefined;
    const [id, kind] = typeof given === 'string' ? [given, KINDS[given]] : [given.id, given];
    const key = [id, effect.on, fromHome(name)].join('\0');
    const known = this.byName.get(key);
    if (known && !known.closed) return known;

    const resource = { kind: id, name };
    const { step, quote, outcome, on } = effect;
    const opened: Effect = { kind: 'opened', resource, step, quote, outcome, on };
    const names = [name, ...aliases].filter((it) => it !== undefined);
    const entry: LedgerEntry = { resource, kind, names, opened, owed: !details.scratch, ...details };
    entry.doubtful ||= outcome === 'unknown';
    if (on !== undefined) {
      entry.label += ` ${on.includes(' ') ? 'in the' : 'on'} ${on.replace(/\S+$/, '`$&`')}`;
      entry.remote ||= !on.startsWith('container ');
      if (!on.includes(' ') && !entry.fix.endsWith(';')) entry.fix = `ssh -t ${quoted(on)} ${quoted(entry.fix)}`;
    }
    this.entries.push(entry);
    this.news.push(opened);
    this.byName.set(key, entry);
    for (const place of placesOf(entry)) this.byPlace.set(place, (this.byPlace.get(place) ?? new Set()).add(entry));
    return entry;
  }

  close({ step, quote, outcome, on }: Effect, entry: LedgerEntry): void {
    if (outcome === 'failed' || entry.closed) return;
    entry.closed = { kind: 'closed', resource: entry.resource, step, quote, outcome, on };
    for (const place of placesOf(entry)) this.byPlace.get(place)?.delete(entry);
    this.news.push(entry.closed);
    this.justClosed.push(entry);
  }

  /** What the current effect has closed so far. */
  get lastClosed(): LedgerEntry[] {
    return [...this.justClosed];
  }

  /** Closes everything inside a container, when that goes. */
  closeOn(effect: Effect, on: string): void {
    for (const entry of this.entries.slice(-MAX_COMPARED)) if (entry.opened.on === on) this.close(effect, entry);
  }

  /** The open entries in a file, in a folder or under a glob, on the machine where the effect happened. */
  at(written: string, { on }: Pick<Effect, 'on'>): LedgerEntry[] {
    if (this.byPlace.size === 0) return [];
    const under = (place: string) => this.byPlace.get(`${on ?? ''}:${place}`) ?? new Set<LedgerEntry>();
    const path = fromHome(written);
    if (under(path).size > 0) return [...under(path)];
    const glob = asGlob(path);
    if (/^\*$|^\*\/|\\\*/.test(glob) && glob !== path) return [];
    const folder = glob.replace(/[*?].*/s, '').replace(/(?:^|\/)[^/]*$/, '') || (glob.startsWith('/') ? '/' : '.');
    const found: LedgerEntry[] = [];
    let compared = 0;
    for (const entry of under(folder)) {
      const own = fromHome(entry.path!);
      if (covers(glob, own) || (own.includes('$') && covers(asGlob(own), path))) found.push(entry);
      else if (++compared > MAX_COMPARED) break;
    }
    return found;
  }

  /** A list of open entries, each with what its watcher needs to know it again. */
  track<T>(): Tracked<T> {
    return new Tracked<T>(this);
  }
}

export class Tracked<T> {
  private items: { entry: LedgerEntry; data: T }[] = [];

  constructor(private readonly ledger: Ledger) {}

  open(effect: Effect, opening: Opening, data: T): void {
    const entry = this.ledger.open(effect, opening);
    if (entry) this.items.push({ entry, data });
  }

  /** Oldest first. */
  get current(): readonly { entry: LedgerEntry; data: T }[] {
    this.items = this.items.slice(-MAX_COMPARED).filter(({ entry }) => !entry.closed);
    return this.items;
  }

  close(effect: Effect, test: (data: T, entry: LedgerEntry) => unknown): void {
    for (const { entry, data } of this.current) if (test(data, entry)) this.ledger.close(effect, entry);
  }
}

function placesOf({ path, opened }: LedgerEntry): string[] {
  if (path === undefined) return [];
  const parts = fromHome(path).split('/', 40);
  const places = parts.map((_, at) => parts.slice(0, at + 1).join('/') || '/');
  return [...places, ...(inRepository(path) ? ['.'] : [])].map((place) => `${opened.on ?? ''}:${place}`);
}

/** A word that is safe to paste into a shell, where `~` and `*` keep their meaning. */
export const quoted = (word: string): string => (/^[\w@%+=:,./~*-]+$/.test(word) ? word : shellQuote(word));

export const isTemporary = (path: string): boolean =>
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders)|dev\/shm)\//.test(path);
