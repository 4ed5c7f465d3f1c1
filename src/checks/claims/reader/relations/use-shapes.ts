/**
 * The shapes of "only these use it" and "nobody does". Such a claim is only as wide as its words ("not used in
 * the cart"), so a shape must account for every word up to the next pause. Shapes are written in the words of `use-words.ts`.
 */

import { isUnreal } from '../mood.js';
import { part, pattern } from '../pattern.js';
import { inUseWords } from './use-words.js';

const NAMES = part`§(( , §)*( ,)? and( by)? §)*`;
const F = part` (?<symbol>${NAMES}|it|them)`;
/** The function as a subject, perhaps with its file. A clause may also go on from the one before. */
const SUBJECT = part`(${F}( by §)?( ,)?( that| and)?|^)( has)?`;
const CALLERS = part`( by| ,)* (?<callers>${NAMES}|tests|(?<=by )~[a-z]{3,}$)`;
const USER = part` (user|use)`;

/** A shape stands between pauses. Only a name may have words before it, as in "removed `a`, which is unused". */
const shape = (...[parts, ...pieces]: Parameters<typeof part>) =>
  pattern`(?<lead>^|,|that|and|because|^( ~\S+){1,4}?(?= §))${part(parts, ...pieces)}(?=$| ,(?! by| and| ~among)| and(?!( by)? §)| because)`;

const ONLY_BY = [
  shape`${SUBJECT} (only used|used only) by( only${USER})?${CALLERS}`,
  shape`${SUBJECT} used(?= by)${CALLERS}( ,)? (only|and( by)? nobody else)`,
  shape`${SUBJECT} used by only(${USER})?${CALLERS}`,
  shape`${SUBJECT} (kept|only by use)${CALLERS}`,
  shape`${SUBJECT}( only)? has only${USER}${CALLERS}?`,
  shape` only(${USER} by( use)?|( user)? that use| user( use)?)${F}${CALLERS}?`,
  shape`^ only use${F}(?= by §)${CALLERS}`,
  shape`( has)? only user(?! by ~)${CALLERS}`,
  shape` (?<callers>${NAMES}) only(${USER} by|( user)? that use| user use)${F}`,
  shape` (?<callers>${NAMES})(${F} has| has)? only user`,
  shape`( search( by it)?( ,)?)? only (?<callers>${NAMES}) used?${F}`,
  shape`( all${USER} by${F}(?= by))${CALLERS}`,
  shape`${USER} by${F} (kept|only)${CALLERS}`,
  shape`( ~\S+)? search by${F}( and)? only${CALLERS}`,
];

const SEARCH = part`( ~\S+)? search( ,)?`;
const BY_NOBODY = [
  shape`${SUBJECT} (unused|no used( by)?|no${USER}|nobody used?( it| them)?)`,
  shape`${SEARCH}? (nobody( that)? used?|no${USER} by)${F}`,
  shape`^ no use${F}`,
  shape`${SEARCH}( by${F})?( and| ,)? (no${USER}|nobody)`,
  shape` unused${F}( ~removed| ~deleted)`,
  shape`( ~\S+) no used${F}`,
  shape` (?<symbol>neither) used`,
];

/** "Apart from `b`" and "else" turn "nobody" into "only", wherever they stand. */
const EXCEPTION = pattern`(, )?(else )?except( by)? (?<callers>${NAMES}|tests)( ,)?`;
/** "In the web app, …" */
const OF_A_PART = pattern`^ by( ~\S+| §)+ ,`;
/** "It is not called" and "this does not use `a`" tell of one run or one place. "Not called anywhere" is of all. */
const OF_ONE_RUN = pattern`(not (used|(being )?(called|invoked|imported))( at all)?$|(not|never|no longer|no more) (use|using|call|invoke|import)s?(?! (of|to|site))|(never|not) reach\w*)(?!.*any(where|more))`;
const LIST_GOES_ON = /^( ,)? and(?!( by)?( has)? tests)/;

function firstShape(shapes: typeof ONLY_BY, basic: string) {
  for (const it of shapes) {
    const match = it.exec(basic);
    const start = match ? match.index + match.groups!.lead!.length : 0;
    if (match) return isAsserted(basic.slice(0, start), match[0].slice(start - match.index)) ? match : undefined;
  }
}

/** The mood is that of the words since the last "because". What is said of a thing to be removed is meant. */
function isAsserted(before: string, shaped: string): boolean {
  const lead = before.replace(/^.* because/, '');
  const isOfARemoval = /~(remov|delet|drop)\w*$/.test(lead) && / (,|that) /.test(shaped);
  const words = `${isOfARemoval ? '' : lead}${shaped}`.replaceAll('~', '').trim();
  return !isUnreal(words) && !/ no\b/.test(lead) && !/^ ~(if|todo)/.test(before);
}

/** What a clause says of uses. The parts are pieces of its basic words, in which names still stand. */
export interface Shaped {
  users: 'only these' | 'nobody' | 'nobody else';
  /** Names, or a pronoun, or nothing. */
  symbol: string;
  /** Names, `tests`, a plain word after `~`, or nothing. */
  callers: string;
  /** The words up to the shape's end. */
  soFar: string;
}

export function shapeOf(wording: string): Shaped | undefined {
  const basic = inUseWords(wording.replace(/^but /, ''));
  if (!/ (use|unused|kept|search)/.test(basic) || OF_A_PART.test(basic)) return;
  const shaped = (users: Shaped['users'], match: RegExpExecArray, callers = match.groups?.callers ?? '') => {
    const end = match.index + match[0].length;
    const isOpen = users === 'only these' && LIST_GOES_ON.test(match.input.slice(end));
    return isOpen
      ? undefined
      : { users, symbol: match.groups?.symbol ?? '', callers, soFar: match.input.slice(0, end) };
  };
  const only = / (only|kept|all|nobody else)\b/.test(basic) && firstShape(ONLY_BY, basic);
  if (only) return shaped('only these', only);

  const exception = EXCEPTION.exec(basic);
  const rest = basic
    .replace(exception?.[0] ?? ' else', '')
    .replace(/ +/g, ' ')
    .trimEnd();
  const none = / (no|nobody|neither|unused)\b/.test(rest) && firstShape(BY_NOBODY, rest);
  if (!none) return;
  if (exception) return shaped('only these', none, exception.groups!.callers);
  return OF_ONE_RUN.test(wording) ? undefined : shaped(rest === basic ? 'nobody' : 'nobody else', none);
}
