import { listSome } from '../../support/list-some.js';
import { memoize } from '../../support/memoize.js';
import type { FileLimit } from '../limits.js';
import type { Sources } from '../sources.js';
import type { CodeSymbol, Use } from '../types.js';
import { findUses } from './find.js';

/** More uncertain uses than this mean a common name, and would bury the real callers. */
const MAX_UNCERTAIN = 8;

/** The calls and references that a report lists. They are searched for once, when first asked for. */
export class Callers {
  private readonly crowded = new Set<string>();

  constructor(
    private readonly sources: Sources,
    private readonly limit: FileLimit,
  ) {}

  readonly of = memoize(async (symbol: CodeSymbol): Promise<Use[]> => {
    if (symbol.isTest) return [];
    const { uses, unread } = await findUses(this.sources, symbol, this.limit);
    if (unread.some((path) => !this.sources.skipped.has(path))) this.crowded.add(symbol.name);
    const callers = uses.filter(({ kind }) => kind !== 'import');
    const certain = callers.filter((use) => use.certain);
    return callers.length - certain.length > MAX_UNCERTAIN ? certain : callers;
  });

  /** Names the symbols whose list was cut short. */
  notices(): string[] {
    const names = [...this.crowded].sort().map((name) => `\`${name}\``);
    const { files, tests } = this.limit;
    const nearest = `the nearest ${files} files, at most ${tests} of them tests`;
    return names.length > 0
      ? [`Callers of ${listSome(names, 1)} are listed from ${nearest}. Claims are checked against more.`]
      : [];
  }
}
