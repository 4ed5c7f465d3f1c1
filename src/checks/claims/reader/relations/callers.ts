/** That every caller follows a new name or signature: all of them, and a word of following, in any order. */

import { isPath } from '../../names.js';
import { isUnreal, stretchesOf } from '../mood.js';
import { part, pattern } from '../pattern.js';
import { reader, type Context, type Found } from '../reader.js';

const CALLERS = part`callers?|call[- ]?sites?|consumers?`;
const USES = part`${CALLERS}|usages?|uses?|references?|imports?|invocations?|calls?|(places?|code) (that|which) (calls?|uses?)`;
const WHOLE = part`everywhere|throughout|(across|in|migrated) the (whole |entire )?(code ?base|repo\w*|project)`;
const ALL = part`(all|every|each|both)( (of|the|its|existing|remaining|other|internal|known|\d+|two|three|four|five|§)){0,4} ${USES}`;

export const EVERYWHERE = pattern`${WHOLE}|${ALL}`;

const EVERY_CALLER = pattern`
  ${ALL}|everything that (calls|uses)|everywhere (§|it) is (called|used)|(whole|entire) code ?base to the new|
  (?<!(some|most|(?<!the )(two|three|\d)|few|several|a|one)( of)?( the| its)? )(callers|call[- ]?sites)|(its|the) (imports|usages)(?= accordingly| to match|$)`;
const FOLLOWS = pattern`
  (updat|migrat|adjust|switch|convert|chang|fix|mov|port|adapt|renam|replac|propagat|thread|rewir|patch)ed|rewr(itten|ote)|
  ^(update|migrate|adjust|switch|convert|fix|port|adapt|propagate|thread)s?|brought (in|into) line|follow(ed)? suit|went through|taken care of|
  now (pass|hand|use|call|provide|suppl[yi]|import|point|go)(e?s)?|(pass|use|provide|suppl[yi])(e?s)? .*now$|the new (argument|parameter|signature|name)`;
const NONE_LEFT = pattern`
  (no ((remaining|more) )?${USES}|nothing) …(the )?(old|previous) (name|signature|form|arguments)|
  no ((remaining|more) )?${USES} (of|to) (the old )?§ (remain|are left)`;
const NOT_ALL = pattern`
  not|no|never|except|apart from|other than|but|remaining \w+ (in|next)|tests?'? (callers|call[- ]?sites)|
  (in|within|under|inside) (the |this )?(§|\w+ (file|module|package))`;
const SYMBOL = pattern`${USES} (of|to|for) (the )?(old )?(?<after>§)|(?<before>§) (${USES}|is (called|used))|that calls? (?<called>§)`;
const LABEL = pattern`^§(?=$|:| [—–-])`;
const RENAMED = pattern`renamed? (\w+ ){0,3}§(?= (\w+ )?to §$)`;

function callersUpdated({ clause, previous }: Context): Found {
  const { words } = clause;
  const [own = ''] = stretchesOf(words.replace(/^(callers|call[- ]?sites):/, '$1')).filter(
    (it) => NONE_LEFT.test(it) || (EVERY_CALLER.test(it) && FOLLOWS.test(it)),
  );
  const end = own.search(/ (so|to (?!the|all|every|each))/);
  if (!own || isUnreal(end > 0 && !/(need|have|has|want)s?$/.test(own.slice(0, end)) ? own.slice(0, end) : own)) return;
  if (NOT_ALL.test(NONE_LEFT.erase(own)) || /\b(except|apart from|other than)\b/.test(words)) return;
  // "`a.rs`: all calls converted" is about that file.
  if ([clause, previous].some((it) => it && isPath(it.name(LABEL.exec(it.words)?.[0]) ?? ''))) return;
  const symbol = Object.values(SYMBOL.exec(own)?.groups ?? {}).find(Boolean);
  return { type: 'callersUpdated', symbol: clause.name(symbol) ?? previous?.name(RENAMED.exec(previous.words)?.[0]) };
}

export const CALLERS_UPDATED = reader(
  'Updated all callers of `a`',
  'call|us|refer|consumer|import|invocation|codebase all|every|each|both|whole|entire|no|callers|sites|imports|usages',
  callersUpdated,
);
