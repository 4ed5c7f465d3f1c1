// What kept missing or malformed input from crashing the code.
import type { Pair } from '../read/pairs.js';
import type { Unit } from '../read/units.js';
import { isAboutParsing } from '../vocabulary.js';
import { compact, missingFrom, namesIn, shown } from '../words.js';
import { termsOf } from './branches.js';
import { gainedLines, lostLines } from './lines.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

const SAFE_ACCESS = /(?<![\w$.])([\w$]+)[?&]\./g;

/** `name?.trim()` became `name.trim()`, in a language where no compiler shows that the value is there. */
export function lostNullSafety(versions: Versions): Loss[] {
  const { after, was, is } = versions;
  if (!/\.([cm]?js|jsx|rb)$/.test(after.path)) return [];
  const gained = new Map(gainedLines(versions).map((line) => [compact(line.text), line]));
  const newTests = missingFrom(termsOf(is), termsOf(was), ({ key }) => key);
  return lostLines(versions).flatMap(({ text, index }): Loss[] => {
    const name = [...text.matchAll(SAFE_ACCESS)][0]?.[1];
    const heir = name && gained.get(compact(text).replace(/[?&]\./g, '.'));
    if (!heir) return [];
    const isGiven = gainedLines(versions).some(
      (it) => it.index < heir.index && namesIn(it.text).includes(name) && !it.text.includes(`${name}.`),
    );
    if (isGiven || newTests.some((it) => namesIn(it.text).includes(name))) return [];
    const what = `no longer allows for a missing ${shown(name)} in ${shown(heir.text)}`;
    return [{ kind: 'edit', code: text, index, weakerAt: heir.index, what }];
  });
}

const HANDLER = /\b(?:except|rescue|catch|suppress)\b[ (]{0,3}([\w.:]{0,80})/g;
const handlersOf = (unit?: Unit) => [...(unit?.bare.matchAll(HANDLER) ?? [])];

/** Code that reads input recovered from a named error, and now nothing in the change catches it. */
export function lostHandlers(versions: Versions, pairs: Pair[]): Loss[] {
  const { before, after } = versions;
  const typeOf = ({ 1: type = '' }: RegExpExecArray) => type.replace(/:$/, '');
  const lost = missingFrom(handlersOf(before), handlersOf(after), typeOf).filter((handler) => {
    const type = typeOf(handler);
    const rethrows = /\b(raise|throw)\b/.test(before.bare.slice(handler.index).split('\n', 4).join());
    const isNamed = /\w(Error|Exception)$|\.error$/.test(type) && !/^(Standard|Base|Import|ModuleNotFound)/.test(type);
    return isNamed && !rethrows && isAboutParsing(`${type} ${after.symbol?.shortName}`);
  });
  const isCaughtAnew = ({ before, after, isTest }: Pair) =>
    !isTest && missingFrom(handlersOf(after), handlersOf(before), typeOf).length > 0;
  // With a new call or a new test, the code may no longer raise the error.
  const isRewritten =
    missingFrom(versions.is.calls, versions.was.calls, ({ name }) => name).length > 0 ||
    versions.is.branches.length > versions.was.branches.length;
  const losesCalls = missingFrom(versions.was.calls, versions.is.calls, ({ name }) => name).some(
    ({ index }) => !/\b(log|warn|debug|print)/i.test(before.code.slice(Math.max(0, index - 10), index + 10)),
  );
  if (lost.length === 0 || isRewritten || losesCalls || pairs.some(isCaughtAnew)) return [];
  return lost.map((handler) => ({
    kind: 'edit',
    code: typeOf(handler),
    index: handler.index,
    what: `no longer recovers from ${shown(typeOf(handler))}`,
  }));
}
