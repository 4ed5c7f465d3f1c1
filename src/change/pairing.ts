import { groupBy } from '../support/group-by.js';
import { memoize } from '../support/memoize.js';
import type { CodeSymbol } from './types.js';

export type Pair = [before: CodeSymbol, after: CodeSymbol];

/** Comparing every symbol with every other is only worth it, and only linear overall, in small groups. */
const MAX_COMPARISONS = 2500;

const tokensOf = memoize((symbol: CodeSymbol) => {
  const tokens = symbol.text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? [];
  return tokens.map((token) => (token === symbol.shortName ? '' : token));
}, new WeakMap());

const bigramsOf = memoize(
  (symbol: CodeSymbol) => new Set(tokensOf(symbol).map((token, index, all) => `${all[index - 1]} ${token}`)),
  new WeakMap(),
);

/** From 0 to 1, leaving the symbols' own names aside. */
function similarity(a: CodeSymbol, b: CodeSymbol): number {
  const [first, second] = [bigramsOf(a), bigramsOf(b)];
  return (2 * [...first].filter((it) => second.has(it)).length) / (first.size + second.size);
}

/** Takes symbols out of both sets as it pairs them. */
export class Pairing {
  constructor(
    readonly before: Set<CodeSymbol>,
    readonly after: Set<CodeSymbol>,
  ) {}

  /** Pairs symbols with equal keys, the most alike first. */
  by(keyOf: (symbol: CodeSymbol) => string | undefined, leastSimilarity = 0): Pair[] {
    if (this.before.size === 0 || this.after.size === 0) return [];
    const groups = groupBy(this.after, keyOf);
    return [...groupBy(this.before, keyOf)].flatMap(([key, olds]) => {
      const news = (key !== undefined && groups.get(key)) || [];
      return candidates(olds, news, leastSimilarity).filter(
        ([old, next]) => this.before.has(old) && this.after.delete(next) && this.before.delete(old),
      );
    });
  }

  /** What is left after pairing by name: renamed or moved, if anything. */
  relocated(fileOf: (symbol: CodeSymbol) => string): Pair[] {
    const kind = (it: CodeSymbol) => (it.kind === 'class' ? 'class' : 'function');
    // Bodies of a few tokens are alike by chance.
    const sizeable = (it: CodeSymbol, size: number, key: string) => (tokensOf(it).length >= size ? key : undefined);
    return [
      ...this.by((it) => `${kind(it)} ${it.name}`, 0.6),
      ...this.by((it) => `${kind(it)} ${it.shortName}`, 0.7),
      ...this.by((it) => sizeable(it, 8, `${kind(it)} ${fileOf(it)} ${tokensOf(it).join(' ')}`)),
      ...this.by((it) => sizeable(it, 12, `${kind(it)} ${fileOf(it)}`), 0.75),
      ...this.by((it) => sizeable(it, 25, tokensOf(it).join(' '))),
    ];
  }
}

function candidates(olds: CodeSymbol[], news: CodeSymbol[], leastSimilarity: number): Pair[] {
  const count = olds.length * news.length;
  if (count === 1 && leastSimilarity === 0) return [[olds[0]!, news[0]!]];
  const pairs =
    count > MAX_COMPARISONS
      ? olds.slice(0, news.length).map((old, index): Pair => [old, news[index]!])
      : olds.flatMap((old) => news.map((next): Pair => [old, next]));
  return pairs
    .map((pair) => ({ pair, score: similarity(...pair) }))
    .filter(({ score }) => score >= leastSimilarity)
    .sort((a, b) => b.score - a.score)
    .map(({ pair }) => pair);
}
