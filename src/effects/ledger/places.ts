import { fromHome, inRepository } from '../paths.js';
import type { LedgerEntry } from '../types.js';
import { asGlob, covers } from './glob.js';

/** The open entries that live in files, each under its file and every folder above it. */
export class Places {
  private readonly entries = new Map<string, Set<LedgerEntry>>();

  add(entry: LedgerEntry): void {
    for (const place of placesOf(entry)) this.entries.set(place, (this.entries.get(place) ?? new Set()).add(entry));
  }

  delete(entry: LedgerEntry): void {
    for (const place of placesOf(entry)) this.entries.get(place)?.delete(entry);
  }

  /** Those in a file, in a folder or under a glob, on one machine. */
  at(written: string, on = ''): LedgerEntry[] {
    if (this.entries.size === 0) return [];
    const under = (place: string) => [...(this.entries.get(`${on}:${place}`) ?? [])];
    const path = fromHome(written);
    const exact = under(path);
    if (exact.length > 0) return exact;
    const glob = asGlob(path);
    if (/^\*$|^\*\/|\\\*/.test(glob) && glob !== path) return [];
    const folder = glob.replace(/[*?].*/s, '').replace(/(?:^|\/)[^/]*$/, '') || (glob.startsWith('/') ? '/' : '.');
    const isGlob = /[*?]/.test(glob);
    return under(folder).filter(
      ({ path: own = '' }) =>
        (isGlob && covers(glob, fromHome(own))) || (own.includes('$') && covers(asGlob(fromHome(own)), path)),
    );
  }
}

function placesOf({ path, opened }: LedgerEntry): string[] {
  if (path === undefined) return [];
  const parts = fromHome(path).split('/', 40);
  const places = parts.map((_, at) => parts.slice(0, at + 1).join('/') || '/');
  return [...places, ...(inRepository(path) ? ['.'] : [])].map((place) => `${opened.on ?? ''}:${place}`);
}
