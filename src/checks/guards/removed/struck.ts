// Code that is struck out with nothing in its place. That alone says much, so less need be known of its purpose.
import { memoize } from '../../../support/memoize.js';
import type { Edit, Line } from '../read/edits.js';
import type { Pair } from '../read/pairs.js';
import { around, between } from '../read/spans.js';
import { isHardening } from '../vocabulary.js';
import { missingFrom, shown } from '../words.js';
import { gainsHandler } from './heirs.js';
import type { Loss } from './loss.js';
import { rewrittenLines, type Versions } from './versions.js';

/** More lines than this in one place are a feature. */
const MAX_LINES = 25;

const struckEdits = memoize((versions: Versions): Edit[] => {
  const { edits, gained, lost } = versions;
  if (gainsHandler(versions) || (gained.terms.length > 0 && gained.terms.length >= lost.terms.length)) return [];
  const calls = gained.calls.toSorted((a, b) => a.index - b.index);
  const bringsCalls = ({ gained: lines }: Edit) =>
    lines.some(({ index, text }) => between(calls, index, index + text.length, (it) => it.index).length > 0);
  return edits.filter((edit) => edit.lost.length <= MAX_LINES && !bringsCalls(edit));
}, new WeakMap());

export const isStruckOut = (index: number, versions: Versions) => around(struckEdits(versions), index).length > 0;

const TOKEN = /[\p{L}_][\p{L}\d_]*(?:-\p{L}+)*/gu;

const tokensOf = (code: string): string[] => code.match(TOKEN) ?? [];
const IMPORTS = /^(import|from|use|using|export)\b|\brequire\(/;
const HEADER = /^[A-Z].*-[A-Z]/;

/** The names that the change brings to some unit, or uses more there. */
const introducedBy = memoize(
  (pairs: Pair[]) =>
    new Set(
      pairs
        .filter(({ isTest }) => !isTest)
        .flatMap(({ before, after }) => missingFrom(tokensOf(after?.code ?? ''), tokensOf(before?.code ?? ''), String)),
    ),
  new WeakMap(),
);

/** A limit, a flag, a header or an argument that hardens the code is gone. */
export function lostHardening(versions: Versions, pairs: Pair[]): Loss[] {
  const { before, after, was, lost, gained } = versions;
  const [known, kept] = [new Set(tokensOf(before.code)), new Set(tokensOf(after.code))];
  if (gained.lines.some(({ text }) => tokensOf(text).some((it) => !known.has(it) && isHardening(it)))) return [];
  const trimmed = new Set(
    rewrittenLines(versions).flatMap(([old, next]) =>
      missingFrom(tokensOf(next.text), tokensOf(old.text), String).length === 0 ? old : [],
    ),
  );
  // Outside a function, whole lines are declarations, which come and go with the code that uses them.
  const isFunction = after.symbol && after.symbol.kind !== 'class';
  const isDropped = (line: Line) =>
    !IMPORTS.test(line.text) && (trimmed.has(line) || (isFunction && isStruckOut(line.index, versions)));
  // What is part of a guard shares its fate.
  const guards = was.branches.flatMap(({ exit, index, end }) => (exit === 'refuses' ? { start: index, end } : []));
  return lost.lines.filter(isDropped).flatMap((line) =>
    [...line.text.matchAll(TOKEN)].flatMap(({ 0: name, index: offset }): Loss[] => {
      const index = line.index + offset;
      const isCode = before.bare[index] !== ' ' || HEADER.test(name);
      if (kept.has(name) || !isCode || !isHardening(name) || around(guards, index)[0] || introducedBy(pairs).has(name))
        return [];
      return [{ kind: 'hardening', name, code: line.text.slice(0, 300), index, what: `no longer uses ${shown(name)}` }];
    }),
  );
}
