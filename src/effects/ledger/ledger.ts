import { fromHome, resolvePath, type Roots } from '../paths.js';
import type { Effect, EffectOf, LedgerEntry } from '../types.js';
import { KINDS, type Kind, type KindId } from './kinds.js';
import { Places } from './places.js';
import { quoted } from './templates.js';

export interface Opening extends Pick<LedgerEntry, 'label' | 'fix' | 'path' | 'remote' | 'scratch' | 'doubtful'> {
  kind: KindId | (Kind & { id: string });
  name: string;
  /** Other words by which a task may name it: its port, its user, its image. */
  aliases?: (string | undefined)[];
}

/** What to do after each kind of effect. */
export type Handlers = { [Kind in Effect['kind']]?: (effect: EffectOf<Kind>) => void } & {
  /** The only programs that `ran` is called for. */
  programs?: RegExp;
};

/** Follows one sort of resource through a run. */
export type Watcher = (ledger: Ledger) => Handlers;

/** A command may be compared with all that is open, so these keep the work linear. docs/obligations.md states them. */
const CAPACITY = { open: 1000, inAll: 20_000 };

/** Opened minus closed. What a failed effect would open or close is ignored. */
export class Ledger {
  readonly entries: LedgerEntry[] = [];
  readonly stillOpen = new Set<LedgerEntry>();
  /** The first opening that there was no room for. */
  overflow?: Effect;
  /** The `opened` and `closed` effects since `begin`. */
  news: Effect[] = [];
  /** The program of this step that the current effect comes from, or is. */
  command?: EffectOf<'ran'>;
  private roots: Roots = {};
  private justClosed: LedgerEntry[] = [];
  private readonly byName = new Map<string, LedgerEntry>();
  private readonly places = new Places();

  /** Starts on the next effect. */
  begin(effect: Effect, roots: Roots): void {
    if (effect.kind === 'ran') this.command = effect;
    else if (this.command?.step !== effect.step) this.command = undefined;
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
    if (this.stillOpen.size === CAPACITY.open || this.entries.length === CAPACITY.inAll) {
      this.overflow ??= effect;
      return undefined;
    }

    const resource = { kind: id, name };
    const { step, quote, outcome, on } = effect;
    const opened: Effect = { kind: 'opened', resource, step, quote, outcome, on };
    const names = [name, ...aliases].filter((it) => it !== undefined);
    const entry: LedgerEntry = { resource, kind, names, opened, owed: !details.scratch, ...details };
    entry.doubtful ||= outcome === 'unknown';
    if (on !== undefined) {
      entry.label += ` ${on.includes(' ') ? 'in the' : 'on'} ${on.replace(/(?<!\S)\S+$/, '`$&`')}`;
      entry.remote ||= !/^(?:container|volume) /.test(on);
      if (!on.includes(' ') && !entry.fix.endsWith(';')) entry.fix = `ssh -t ${quoted(on)} ${quoted(entry.fix)}`;
    }
    this.entries.push(entry);
    this.news.push(opened);
    this.byName.set(key, entry);
    this.stillOpen.add(entry);
    this.places.add(entry);
    return entry;
  }

  close({ step, quote, outcome, on }: Effect, entry: LedgerEntry): void {
    if (outcome === 'failed' || entry.closed) return;
    entry.closed = { kind: 'closed', resource: entry.resource, step, quote, outcome, on };
    this.stillOpen.delete(entry);
    this.places.delete(entry);
    this.news.push(entry.closed);
    this.justClosed.push(entry);
  }

  /** What the current effect has closed so far. */
  get lastClosed(): LedgerEntry[] {
    return [...this.justClosed];
  }

  /** Closes everything inside a container, when that goes. What was opened from it on another system stays. */
  closeOn(effect: Effect, on: string): void {
    const isInside = ({ path, remote }: LedgerEntry) => path !== undefined || !remote;
    for (const entry of this.stillOpen) if (entry.opened.on === on && isInside(entry)) this.close(effect, entry);
  }

  /** The open entries in a file, in a folder or under a glob, on the machine where the effect happened. */
  at(path: string, { on }: Pick<Effect, 'on'>): LedgerEntry[] {
    return this.places.at(path, on);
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
    this.items = this.items.filter(({ entry }) => !entry.closed);
    return this.items;
  }

  close(effect: Effect, test: (data: T, entry: LedgerEntry) => unknown): void {
    for (const { entry, data } of this.current) if (test(data, entry)) this.ledger.close(effect, entry);
  }
}
