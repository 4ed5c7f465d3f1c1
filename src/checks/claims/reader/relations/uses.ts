/** Who is said to use a function: only these callers, or nobody. */

import type { Proposition } from '../../types.js';
import { pattern } from '../pattern.js';
import { antecedent, reader, type Context, type Found } from '../reader.js';
import { shapeOf } from './use-shapes.js';

/** Where something is, which "it" does not stand for. */
const PLACE = pattern`(in|from|by|at|inside) (the )?§`;
const CALLED = pattern`(calls?|calling|invokes?|call to|use of) (the )?§`;
const SEVERAL = pattern`two|three|four|both|several|these|callers|call[- ]?sites|and the [a-z]+`;

const unused = (names: string[]) => names.map((symbol): Proposition => ({ type: 'unused', symbol }));

/** The names that "it" or "the caller" can refer to, nearest first. One that only comes later is none. */
function referents(soFar: string, { clause, previous }: Context): string[] {
  const earlier = clause.names(soFar);
  return [
    ...clause.names(PLACE.erase(clause.words)).filter((name) => earlier.includes(name)),
    ...(previous?.names(PLACE.erase(previous.words)) ?? []),
  ];
}

function usesOf(context: Context): Found {
  const { clause, previous } = context;
  const said = shapeOf(clause.words);
  if (!said) return;
  const named = clause.names(said.symbol);
  const meant =
    named.length > 0 ? named : referents(said.soFar, context).slice(0, /them|neither/.test(said.symbol) ? 2 : 1);
  if (said.users === 'nobody' || said.callers === 'tests') return unused(meant);

  if (said.users === 'only these') {
    const callers = said.callers.startsWith('~') ? [said.callers.slice(1)] : clause.names(said.callers);
    const symbol = named[0] ?? referents(said.soFar, context).find((it) => !callers.includes(it));
    // In "moved `a` to `b`, its only user" the caller stands before the shape.
    if (callers.length === 0) callers.push(...clause.names(said.soFar).filter((it) => it !== symbol));
    return (callers.length > 0 || symbol !== undefined) && { type: 'onlyCalledFrom', symbol, callers };
  }
  // "No other callers" leans on the words before it, for the function and for the callers that it has.
  const symbol = named[0] ?? previous?.name(CALLED.exec(previous.words)?.[0]) ?? antecedent(context);
  const near = [clause, previous].flatMap((it) => it?.names(it.words) ?? []);
  const callers = [...new Set(near)].filter((it) => it !== symbol);
  return symbol !== undefined && !SEVERAL.test(previous?.words ?? '') && { type: 'onlyCalledFrom', symbol, callers };
}

export const USES_OF = reader(
  '`a` is only called from `b`',
  [
    'call|use|usi|usage|invo|refer|import|reach|depend|relies|need|touches|serve|hit|consume|accessed|',
    'place|way|path|entry|grep|search|dead|orphan|private_to|local_to|internal_to ',
    'only|sole|single|lone|just|exclusiv|_one|e_to|l_to|ed_to|_all_|every|each|_no|never|zero|neither|empty|_un|dead|orphan|out_of|last',
  ].join(''),
  usesOf,
);
