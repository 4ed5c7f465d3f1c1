// What kept missing or malformed input from crashing the code.
import { memoize } from '../../../support/memoize.js';
import type { Pair } from '../read/pairs.js';
import type { Unit } from '../read/units.js';
import { isAboutParsing } from '../vocabulary.js';
import { missingFrom, namesIn, shown } from '../words.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

const SAFE_ACCESS = /(?<![\w$.])([\w$]+)[?&]\./;

/** `name?.trim()` became `name.trim()`, in a language where no compiler shows that the value is there. */
export function lostNullSafety({ after, lost, gained }: Versions): Loss[] {
  if (!/\.([cm]?js|jsx|rb)$/.test(after.path)) return [];
  const heirs = new Map(gained.lines.map((line) => [line.key, line]));
  const plain = (key: string) => key.replace(/[?&]\./g, '.');
  const known = new Set(lost.lines.map(({ key }) => plain(key)));
  const assured = new Set([
    ...gained.lines
      .filter(({ key }) => !known.has(key))
      .flatMap(({ text }) => text.match(/(?<![\w$.])[\w$]+(?![\w$.])/g) ?? []),
    ...gained.terms.flatMap(({ text }) => namesIn(text)),
  ]);
  return lost.lines.flatMap(({ text, key, index }): Loss[] => {
    const name = SAFE_ACCESS.exec(text)?.[1];
    const heir = heirs.get(plain(key));
    if (!name || !heir || assured.has(name)) return [];
    const what = `no longer allows for a missing ${shown(name)} in ${shown(heir.text)}`;
    return [{ kind: 'edit', code: text, index, weakerAt: heir.index, what }];
  });
}

const HANDLER = /\b(?:except|rescue|catch|suppress)\b([^\n{]{0,200})/g;
const ERROR_TYPE = /(?<![\w.])([\w.]*\w(Error|Exception)|\w+\.error)\b/g;
const CATCHES_ALL = /^(Standard|Base|Import|ModuleNotFound)/;

/** Each error that a handler names, or an empty name for one that names none. */
const handlersOf = (unit?: Unit) =>
  [...(unit?.bare.matchAll(HANDLER) ?? [])].flatMap(({ 1: head = '', index }) =>
    (head.match(ERROR_TYPE) ?? ['']).map((type) => ({ type, index })),
  );
const onlyIn = (one?: Unit, other?: Unit) => missingFrom(handlersOf(one), handlersOf(other), ({ type }) => type);

const catchesAnew = memoize(
  (pairs: Pair[]) => pairs.some(({ before, after, isTest }) => !isTest && onlyIn(after, before).length > 0),
  new WeakMap(),
);

/** Code that reads input recovered from a named error, and now nothing in the change catches it. */
export function lostHandlers({ before, after, lost, gained }: Versions, pairs: Pair[]): Loss[] {
  const uncaught = onlyIn(before, after).filter(({ type, index }) => {
    const rethrows = /\b(raise|throw)\b(?! (new )?\w+\()/.test(
      before.bare
        .slice(index, index + 400)
        .split('\n', 4)
        .join(),
    );
    return type && !CATCHES_ALL.test(type) && !rethrows && isAboutParsing(`${type} ${after.symbol?.shortName}`);
  });
  // With other calls or a new test, the code may no longer raise the error.
  const isRewritten =
    gained.calls.length + gained.terms.length > 0 ||
    lost.calls.some(({ callee }) => !/log|warn|debug|print|err|exception|format|^_$/i.test(callee));
  if (uncaught.length === 0 || isRewritten || catchesAnew(pairs)) return [];
  return uncaught.map(({ type, index }) => ({
    kind: 'edit',
    code: type,
    index,
    what: `no longer recovers from ${shown(type)}`,
  }));
}
