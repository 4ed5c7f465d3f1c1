import { linesOf } from '../read/edits.js';
import { around } from '../read/spans.js';
import { blank, namesOf } from '../read/units.js';
import { isHardening, isSensitive } from '../vocabulary.js';
import { namesIn } from '../words.js';
import type { Loss } from './loss.js';
import { isStruckOut } from './struck.js';
import type { Versions } from './versions.js';

/** A function that keeps less of its names than this was rewritten, and its ordinary checks with it. */
const KEPT_SHARE = 0.5;

/** The guard protected something that the change also takes away. */
export function wentWithFeature(loss: Loss, versions: Versions): boolean {
  const { before, after, was, is, lost } = versions;
  const { index, kind } = loss;
  if (kind === 'wire' || kind === 'edit' || index === undefined) return false;
  const sensitive = isSensitive(`${loss.code} ${loss.action ?? ''}`) || isHardening(loss.code);
  const guards = was.branches.filter(({ exit }) => exit).sort((a, b) => a.index - b.index);
  const lineStart = before.code.lastIndexOf('\n', index) + 1;
  const lineEnd = before.code.indexOf('\n', index);
  const end = Math.max(
    lineEnd < 0 ? before.code.length : lineEnd,
    loss.end ?? 0,
    ...was.branches
      .filter((it) => lineStart <= it.index && it.index <= index && (it.exit ?? kind === 'hardening'))
      .map((it) => it.end),
  );

  // What comes after the guard, other guards aside, is what it protected.
  const later = guards.filter((it) => it.index >= end).map((it) => ({ startIndex: it.index, endIndex: it.end }));
  const rest = blank(before.bare.slice(end), later, end);

  // The branch, case or loop around the guard is gone too.
  const outer = around(was.branches, index).find((it) => it.index !== index);
  if (
    outer &&
    !outer.exit &&
    !isSensitive(outer.condition) &&
    !is.branches.some((it) => it.condition === outer.condition)
  ) {
    const gone = new Set(lost.lines.map((it) => it.index));
    const beside = linesOf(rest.slice(0, Math.max(0, outer.end - end))).filter(({ key }) => /\w{3}/.test(key));
    if (beside.length > (isStruckOut(index, versions) ? 2 : 0) && beside.every((it) => gone.has(end + it.index)))
      return true;
  }

  // Outside a method a guard stands in a property, which is gone if the lines on both sides are.
  const [edit] = before.symbol?.kind === 'class' ? around(versions.edits, index) : [];
  if (
    edit?.gained.length === 0 &&
    edit.lost[0]!.index < lineStart &&
    /\w/.test(before.bare.slice(end, edit.lost.at(-1)!.index))
  )
    return true;

  const now = namesOf(after);
  const used = new Set(namesIn(rest));
  const tested = loss.terms?.map(({ text }) => text).join(' ') ?? before.bare.slice(lineStart, end);
  const subjects = namesIn(tested.replace(/(["']).*?\1/g, '')).filter((name) => name !== loss.name);
  const surviving = [...used].filter((name) => now.has(name)).length / (used.size || 1);
  if (sensitive) return used.size > 0 && surviving < 0.2 && !subjects.some((name) => used.has(name) && now.has(name));
  // A variable that was only worked out for the test goes with it.
  const isScaffold = (name: string) =>
    isStruckOut(index, versions) && lost.lines.some(({ key }) => key.includes(`${name}=`) || key.includes(`${name}:=`));
  // That a result is there was only worth asking of the call that gave it.
  const asksPresence = loss.terms?.every(({ operator, left }) => operator === '' && /^\w+$/.test(left));
  if (subjects.some((name) => used.has(name) && !now.has(name) && (asksPresence || !isScaffold(name)))) return true;
  if (used.size > 0 && surviving < KEPT_SHARE) return true;
  return subjects.length > 0 && !subjects.some((name) => now.has(name) || isScaffold(name));
}
