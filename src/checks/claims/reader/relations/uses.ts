/**
 * Who is said to use a function: only these callers, or nobody. Such a claim is only as wide as its words ("not used in
 * the cart"), so a shape must account for every word up to the next pause. Shapes are written in the words of `basic.ts`.
 */

import type { Proposition } from '../../types.js';
import { isUnreal } from '../mood.js';
import { part, pattern } from '../pattern.js';
import { antecedent, reader, type Context, type Found } from '../reader.js';
import { inBasicWords } from './basic.js';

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
  shape`${SEARCH}? (nobody used?|no${USER} by)${F}`,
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
const OF_ONE_RUN = pattern`(not (being )?(called|used|invoked|imported)( at all)?$|(not|never|no longer|no more) (use|using|call|invoke|import)s?(?! (of|to|site))|(never|not) reach\w*)(?!.*any(where|more))`;
const LIST_GOES_ON = /^( ,)? and(?!( by)?( has)? tests)/;
/** Where something is, which "it" does not stand for. */
const PLACE = pattern`(in|from|by|at|inside) (the )?§`;
const CALLED = pattern`(calls?|calling|invokes?|call to|use of) (the )?§`;
const SEVERAL = pattern`two|three|four|both|several|these|callers|call[- ]?sites|and the [a-z]+`;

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

const unused = (names: string[]) => names.map((symbol): Proposition => ({ type: 'unused', symbol }));

function usesOf(context: Context): Found {
  const { clause, previous } = context;
  const basic = inBasicWords(clause.words.replace(/^but /, ''));
  if (!/ (use|unused|kept|search)/.test(basic) || OF_A_PART.test(basic)) return;
  const only = / (only|kept|all|and( by)? nobody else)\b/.test(basic) ? firstShape(ONLY_BY, basic) : undefined;
  const exception = only ? undefined : EXCEPTION.exec(basic);
  const rest = basic
    .replace(exception?.[0] ?? ' else', '')
    .replace(/ +/g, ' ')
    .trimEnd();
  const match = only ?? (/ (no|nobody|neither|unused)\b/.test(rest) ? firstShape(BY_NOBODY, rest) : undefined);
  if (!match || (!only && !exception && OF_ONE_RUN.test(clause.words))) return;

  const { symbol: said = '', callers: by = exception?.groups?.callers ?? '' } = match.groups ?? {};
  const named = clause.names(said);
  const near = [clause, previous].flatMap((it) => it?.names(it.words) ?? []);
  // A name that only comes later is nothing that "it" or "the caller" can refer to.
  const soFar = clause.names(basic.slice(0, match.index + match[0].length));
  const meant = [clause, previous]
    .flatMap((it) => it?.names(PLACE.erase(it.words)) ?? [])
    .filter((name) => soFar.includes(name) || !clause.names(basic).includes(name));
  if (only ?? exception) {
    const callers = by.startsWith('~') ? [by.slice(1)] : clause.names(by);
    const symbol = named[0] ?? meant.find((it) => !callers.includes(it));
    if (by === 'tests') return unused(symbol ? [symbol] : []);
    const goesOn = LIST_GOES_ON.test(basic.slice(match.index + match[0].length));
    return !goesOn && (callers.length > 0 || symbol !== undefined) && { type: 'onlyCalledFrom', symbol, callers };
  }
  if (rest === basic) return unused(named.length > 0 ? named : meant.slice(0, /them|neither/.test(match[0]) ? 2 : 1));

  // "No other callers" leans on the words before it, for the function and for the callers that it has.
  const symbol = named[0] ?? previous?.name(CALLED.exec(previous.words)?.[0]) ?? antecedent(context);
  const callers = [...new Set(near)].filter((it) => it !== symbol);
  return symbol !== undefined && !SEVERAL.test(previous?.words ?? '') && { type: 'onlyCalledFrom', symbol, callers };
}

export const USES_OF = reader(
  '`a` is only called from `b`',
  'call|use|usi|usage|invo|refer|import|reach|depend|relies|needs|touches|serve|hits|consume|accessed|place|way|path|entry|grep|search|dead|orphan|private_to|local_to|internal_to',
  usesOf,
);
