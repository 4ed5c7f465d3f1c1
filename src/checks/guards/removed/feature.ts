import { blank } from '../read/units.js';
import { isSensitive } from '../vocabulary.js';
import { compact, namesIn } from '../words.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

const linesOf = (code: string) =>
  code
    .split('\n')
    .map(compact)
    .filter((line) => /\w{3}/.test(line));

/** A function that keeps less of its lines than this was rewritten, and its ordinary checks with it. */
const KEPT_SHARE = 0.5;

/** The guard protected something that the change also takes away. */
export function wentWithFeature(loss: Loss, { before, after, was, is }: Versions): boolean {
  if (loss.kind === 'wire' || loss.kind === 'edit' || loss.index === undefined) return false;
  const sensitive = isSensitive(`${loss.code} ${loss.action ?? ''}`);
  const guards = was.branches.filter(({ exit }) => exit);
  const lineStart = before.code.lastIndexOf('\n', loss.index) + 1;
  const lineEnd = before.code.indexOf('\n', loss.index);
  const end = Math.max(
    lineEnd < 0 ? before.code.length : lineEnd,
    ...guards.filter(({ index }) => index === loss.index).map((it) => it.end),
  );
  const kept = new Set(linesOf(after.code));

  // The branch, case or loop around the guard is gone too.
  const around = was.branches.findLast(
    ({ start, end, index }) => index !== loss.index && start <= loss.index! && loss.index! < end,
  );
  const beside = around ? linesOf(before.code.slice(end, around.end)) : [];
  if (
    beside.length > 0 &&
    !around!.exit &&
    !beside.some((line) => kept.has(line)) &&
    !is.branches.some((it) => it.condition === around!.condition)
  )
    return true;

  // What comes after the guard, other guards aside, is what it protected.
  const later = guards.filter(({ index }) => index >= end).sort((a, b) => a.index - b.index);
  const rest = blank(
    before.bare.slice(end),
    later.map(({ index, end }) => ({ startIndex: index, endIndex: end })),
    end,
  );
  const now = new Set(namesIn(after.bare));
  const used = new Set(namesIn(rest));
  const subjects = namesIn(
    (loss.terms?.map(({ text }) => text).join(' ') ?? before.bare.slice(lineStart, end)).replace(/(["']).*?\1/g, ''),
  ).filter((name) => name !== loss.name);
  const surviving = [...used].filter((name) => now.has(name)).length / (used.size || 1);
  if (sensitive) return used.size > 0 && surviving < 0.2 && !subjects.some((name) => used.has(name) && now.has(name));
  if (subjects.some((name) => used.has(name) && !now.has(name))) return true;
  return (used.size > 0 && surviving < KEPT_SHARE) || (subjects.length > 0 && !subjects.some((name) => now.has(name)));
}
