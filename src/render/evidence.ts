import type { Evidence } from '../report/schema.js';

/** Where a quote stands, for people. */
export function whereIs({ source, path = '', line, step }: Omit<Evidence, 'quote'>): string {
  const place = line === undefined ? path : `${path}:${line}`;
  return {
    code: place,
    base: `${place} (before the change)`,
    log: `${path}, step ${step}`,
    body: 'the description',
    commit: `commit ${path.slice(0, 7)}`,
    test: `the output of ${path}`,
  }[source];
}

/** Quotes from one step of a log, or from one test's output, read better as one block. */
export function byPlace(evidence: Evidence[]): Evidence[] {
  const places = new Map<string, Evidence>();
  for (const piece of evidence) {
    const place = whereIs(piece);
    const earlier = places.get(place)?.quote;
    if (!earlier) places.set(place, piece);
    else if (!earlier.includes(piece.quote)) places.set(place, { ...piece, quote: `${earlier}\n${piece.quote}` });
  }
  return [...places.values()];
}
