import { memoize } from '../../../support/memoize.js';

export interface Span {
  start: number;
  end: number;
}

/** How many of the items, which are in order, lie at or before an offset. */
export function countUpTo<T>(items: T[], offset: number, offsetOf: (item: T) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsetOf(items[middle]!) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Of the items, which are in order, those from one offset up to another. */
export const between = <T>(items: T[], from: number, to: number, offsetOf: (item: T) => number) =>
  items.slice(countUpTo(items, from - 1, offsetOf), countUpTo(items, to - 1, offsetOf));

const treeOf = memoize((spans: Span[]) => {
  const ordered = spans.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start || b.end - a.end);
  const parents = new Map<Span, Span | undefined>();
  const open: Span[] = [];
  for (const span of ordered) {
    while (open.length > 0 && open.at(-1)!.end <= span.start) open.pop();
    parents.set(span, open.at(-1));
    open.push(span);
  }
  return { ordered, parents };
}, new WeakMap());

const MAX_NESTING = 40;

/** The spans that hold an offset, innermost first. */
export function around<T extends Span>(spans: T[], offset: number): T[] {
  const { ordered, parents } = treeOf(spans);
  const found: Span[] = [];
  let span = ordered[countUpTo(ordered, offset, ({ start }) => start) - 1];
  for (let step = 0; span && step < MAX_NESTING; step++, span = parents.get(span)) {
    if (offset < span.end) found.push(span);
  }
  return found as T[];
}
