import { Pairing } from '../../../change/pairing.js';
import type { Change, ChangedSymbol, Codebase, CodeSymbol, Use } from '../../../change/types.js';
import { compact, missingFrom, namesIn, shared } from '../words.js';
import { readUnit, type Unit } from './units.js';

/** One unit of code before and after the change. */
export interface Pair {
  before?: Unit;
  after?: Unit;
  isTest: boolean;
  /** Its uses in the head, which git may still be searching for. */
  callers: () => Promise<Use[]>;
}

export type Kept = Pair & Required<Pick<Pair, 'before' | 'after'>>;

export const isKept = (pair: Pair): pair is Kept => pair.before !== undefined && pair.after !== undefined;

const unitOf = (codebase: Codebase, symbol?: CodeSymbol) => symbol && readUnit(codebase, symbol.file, symbol);

/** Vendored code that changes with a lock file is an upgrade, and somebody else's work. */
const VENDORED = /(^|\/)(vendor|node_modules)\//;
const LOCK_FILE = /(^|\/)(go\.sum|modules\.txt|package-lock\.json|(Cargo|Gemfile|composer|yarn)\.lock)$/;

const LEAST_SIMILARITY = 0.4;
const TAKEN_SHARE = 0.7;
const isFunction = ({ current }: ChangedSymbol) => !current.isTest && current.kind !== 'class';

/** A function that is renamed and edited at once looks like one removed and one added, which would hide what it lost. */
function withRewrites(symbols: ChangedSymbol[]): ChangedSymbol[] {
  const functions = symbols.filter(isFunction);
  const pairing = new Pairing(
    new Set(functions.flatMap(({ before, after }) => (after ? [] : (before ?? [])))),
    new Set(functions.flatMap(({ before, after }) => (before ? [] : (after ?? [])))),
  );
  const origins = new Map(pairing.by(({ file }) => file, LEAST_SIMILARITY).map(([old, next]) => [next, old]));
  const continued = new Set(origins.values());
  return symbols
    .filter(({ before }) => !before || !continued.has(before))
    .map((it) => ({ ...it, before: it.before ?? origins.get(it.current) }));
}

/** A removed function lives on in the caller that took in its code. */
function withInlined(symbols: ChangedSymbol[]): ChangedSymbol[] {
  const functions = symbols.filter(isFunction);
  const removed = new Map(functions.filter(({ after }) => !after).map(({ current }) => [current.shortName, current]));
  const inlined = functions.flatMap((caller) => {
    if (!caller.before || !caller.after || removed.size === 0) return [];
    const [known, now] = [new Set(namesIn(caller.before.text)), namesIn(caller.after.text)];
    const taken = new Set(missingFrom(now, namesIn(caller.before.text), (it) => it));
    return [...known].flatMap((name) => {
      const helper = removed.get(name);
      if (!helper || taken.size === 0 || shared(taken, new Set(namesIn(helper.text))) < taken.size * TAKEN_SHARE)
        return [];
      removed.delete(name);
      return { ...caller, before: helper };
    });
  });
  return [...symbols, ...inlined];
}

/** The units whose code differs. All of a file's top level is one unit, so that a line may move within it. */
export async function changedUnits(change: Change): Promise<Pair[]> {
  const { files, base, head } = change;
  // A new test matters only as the heir of one that is gone.
  const losesTests = change.symbols.some(({ current, after }) => current.isTest && !after);
  const upgrades = files.some(({ path }) => LOCK_FILE.test(path));
  const symbols = change.symbols
    .filter(({ current, before }) => losesTests || before || !current.isTest || current.kind === 'hunk')
    .filter(({ current }) => !(upgrades && VENDORED.test(current.file)));
  const isHunk = ({ current }: ChangedSymbol) => current.kind === 'hunk';
  const loose = new Set(symbols.filter(isHunk).map(({ current }) => current.file));
  const pairs = await Promise.all([
    ...withInlined(withRewrites(symbols.filter((it) => !isHunk(it)))).map(async (symbol): Promise<Pair> => {
      const [before, after] = await Promise.all([unitOf(base, symbol.before), unitOf(head, symbol.after)]);
      return { before, after, isTest: symbol.current.isTest, callers: () => change.callersOf(symbol) };
    }),
    ...files
      .filter(({ path, oldPath, content }) => content === 'text' && (loose.has(path) || loose.has(oldPath)))
      .map(async ({ path, oldPath, role, status }): Promise<Pair> => {
        const [before, after] = await Promise.all([
          status === 'added' ? undefined : readUnit(base, oldPath),
          status === 'removed' ? undefined : readUnit(head, path),
        ]);
        return { before, after, isTest: role === 'test', callers: () => Promise.resolve([]) };
      }),
  ]);
  return pairs.filter(({ before, after }) => compact(before?.code ?? '') !== compact(after?.code ?? ''));
}
