import type { ParsedFile } from '../parsed-file.js';
import type { Evidence, Place } from '../../report/schema.js';

/** How far a piece of code is protected by the guard, and the lines that show it. */
export interface Cover {
  level: 'no' | 'maybe' | 'yes';
  /** For `no`, where the guard stands to no effect. */
  evidence: Evidence[];
  /** For `maybe`, what could not be told. */
  doubt?: string;
}

/** How the paths into some code stand. With `no`, the route leads from an entry point to it. */
export type Paths = Cover & { route?: Place[] };

export const NO: Cover = { level: 'no', evidence: [] };
const RANKS = { no: 0, maybe: 1, yes: 2 };

export const quoteAt = (file: ParsedFile, index: number): Evidence => ({
  source: 'code',
  path: file.path,
  line: file.lines.at(index),
  quote: file.lines.quote(index),
});

export const yes = (file: ParsedFile, index: number): Cover => ({ level: 'yes', evidence: [quoteAt(file, index)] });
export const maybe = (doubt: string): Cover => ({ level: 'maybe', evidence: [], doubt });

/** Leaves `no` as it is. */
export const doubted = (cover: Cover, doubt: string): Cover =>
  cover.level === 'yes' ? { ...cover, level: 'maybe', doubt } : cover;
export const voided = ({ evidence }: Cover): Cover => ({ level: 'no', evidence });

/** Of things that all happen, one is enough. */
export function best(covers: Cover[]): Cover {
  const top = covers.reduce((a, b) => (RANKS[b.level] > RANKS[a.level] ? b : a), NO);
  return top.level === 'no' ? { ...NO, evidence: covers.flatMap(({ evidence }) => evidence) } : top;
}

/** Of alternatives, each must be covered. */
export function worst(covers: Cover[]): Cover {
  const bottom = covers.reduce((a, b) => (RANKS[b.level] < RANKS[a.level] ? b : a), covers[0] ?? NO);
  return { ...bottom, evidence: covers.flatMap(({ evidence }) => evidence) };
}

/** One unguarded path decides, and the shortest shows it best. */
export function all(paths: Paths[]): Paths {
  const [open] = paths
    .filter(({ level }) => level === 'no')
    .sort((a, b) => (a.route?.length ?? 0) - (b.route?.length ?? 0));
  return (
    open ??
    paths.find(({ level }) => level === 'maybe') ?? { level: 'yes', evidence: paths.flatMap((it) => it.evidence) }
  );
}
