import type { Term } from '../read/conditions.js';
import { isSensitive } from '../vocabulary.js';

const itemsOf = (list: string) =>
  /^(%[wi]|[\w.]{1,60})?[[({].*[\])}]$/.test(list) ? (list.match(/"[^"]*"|[\w.:]+/g) ?? []) : [];
const isWithin = (some: string[], all: string[]) =>
  some.length > 0 && some.length < all.length && some.every((it) => all.includes(it));
export const valueOf = (side: string) =>
  /^\d[\d_.* ]*$/.test(side)
    ? side
        .replaceAll('_', '')
        .split('*')
        .reduce((product, it) => product * Number(it), 1)
    : NaN;

/** Ordinary limits get tuned, so only a leap counts for them. */
export const LEAP = 10;

const PART =
  /[+*-](?!>)("[^"]*"|[\w$.]+(\([^()]*\))?([*/]\d+)?)|\.(to_?)?(lower|upper|downcase|casefold|strip|trim|resolve|normalize)\w*(\(\))?/gi;

/** Each way in which a term can reject less than an earlier one that tests the same thing. @maxInput 2000, cut in `casesOf`. */
const WAYS: ((old: Term, next: Term) => boolean)[] = [
  // `>=` became `>`.
  (old, next) =>
    old.operator === '<' &&
    next.operator === '<' &&
    old.negated &&
    !next.negated &&
    old.left === next.right &&
    old.right === next.left,
  // A limit moved outwards.
  (old, next) => {
    if (old.operator !== '<' || next.operator !== '<' || old.negated !== next.negated) return false;
    const growth =
      old.right === next.right
        ? valueOf(next.left) / valueOf(old.left)
        : old.left === next.left
          ? valueOf(old.right) / valueOf(next.right)
          : NaN;
    const factor = old.negated ? 1 / growth : growth;
    return factor >= LEAP || (factor > 1 && isSensitive(old.text));
  },
  // A list of what is refused shrank, or a list of who is let in grew.
  (old, next) =>
    old.operator === 'in' &&
    next.operator === 'in' &&
    old.left === next.left &&
    old.negated === next.negated &&
    (old.negated
      ? isSensitive(old.text) && isWithin(itemsOf(old.right), itemsOf(next.right))
      : isWithin(itemsOf(next.right), itemsOf(old.right))),
  // One permitted value became several.
  (old, next) =>
    old.operator === '==' &&
    old.negated &&
    next.operator === 'in' &&
    next.negated &&
    isSensitive(old.text) &&
    [old.left, old.right].includes(next.left) &&
    isWithin([old.left === next.left ? old.right : old.left], itemsOf(next.right)),
  // An exact match became a partial one.
  (old, next) => {
    if (!old.negated || !next.negated || old.operator !== '==') return false;
    const partial =
      next.operator === 'in'
        ? [next.left, next.right]
        : (/^(.+)\.(?:starts?_?with|ends?_?with)\??\((.+)\)$/i.exec(next.left)?.slice(1) ??
          /Has(?:Pre|Suf)fix\((.+),([^,]+)\)$/.exec(next.left)?.slice(1));
    return partial?.toSorted().join() === [old.left, old.right].join();
  },
  // A margin, a separator or a normalising step is gone: `/srv/data` also admits `/srv/data-private`.
  (old, next) =>
    old.negated === next.negated &&
    next.key.length < old.key.length &&
    [...old.key.matchAll(PART)].some(
      ({ 0: part, index }) => old.key.slice(0, index) + old.key.slice(index + part.length) === next.key,
    ),
  // A pattern that input must match lost an anchor.
  (old, next) =>
    old.negated && next.negated && next.key.length < old.key.length && unanchored(old.key) === unanchored(next.key),
];

const unanchored = (key: string) => key.replace(/(?<=["/])(\^|\\A)|(\$|\\[zZ])(?=["/])|(?<=\.)full(?=match)/g, '');

export const isLoosened = (old: Term, next: Term) => WAYS.some((way) => way(old, next));
