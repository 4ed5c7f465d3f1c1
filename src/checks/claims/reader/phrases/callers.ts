/** That every caller follows a new name or signature. */

import { part, pattern } from '../pattern.js';
import { BEEN, DOER } from './grammar.js';
import { phrase, type Read } from './phrase.js';

const CALLERS = part`
  ((existing|remaining|other|the|its|of the|of its|internal|known|\d+|two|three|four|five) ){0,3}
  (callers?|call[- ]?sites?|usages?|uses?|references?|consumers?|imports?|invocations?|calls?)`;
const ALL_CALLERS = part`(all|every|each|both) ((?<early>§) )?${CALLERS}( (of|to|for) (the )?(old )?((?<symbol>§)|name|function|method|signature))?`;
const UPDATE = part`updat|migrat|adjust|switch|convert|chang|fix|mov|port|adapt|renam|replac`;
const PART_ONLY = pattern`except|apart from|other than|(in|within|under|inside) (the |this )?(§|\w+ (file|module|package))`;

export const EVERYWHERE = pattern`
  everywhere|throughout|(across|in) the (whole |entire )?(code ?base|repo\w*|project)|(all|every) ${CALLERS}`;

const updated: Read = ({ symbol, early }, { clause }) =>
  !PART_ONLY.test(clause.words) && { type: 'callersUpdated', symbol: clause.name(symbol ?? early) };

export const CALLERS_UPDATED = [
  phrase(
    'Updated all callers of `a`',
    'all|every|each|both call|us|refer|consumer|import|invocation updat|migrat|adjust|switch|convert|chang|fix|mov|port|adapt|renam|replac',
    pattern`${DOER}${UPDATE}(e|e?s|ed)? (§ and |it and )?${ALL_CALLERS}`,
    updated,
  ),
  phrase(
    'Every call site now passes a jar',
    'all|every|each|both call|us|refer|consumer|import|invocation',
    pattern`
      ${ALL_CALLERS} (\([^\(\)]*\) )?
      ((${BEEN})?${UPDATE}ed|now (pass|use|call|provide|suppl[yi]|import|point|go)(e?s)?)`,
    updated,
  ),
  phrase(
    'Call sites were updated',
    'call updated',
    pattern`^(the |its )?(callers|call[- ]?sites) (of (?<symbol>§) )?(${BEEN})?updated`,
    updated,
  ),
  phrase(
    'Updated its callers to match',
    'call|imports|usages updat|fixed|adjusted|migrated',
    pattern`${DOER}(updated?|fixed( up)?|adjusted|migrated) (the |its )?(callers|call[- ]?sites|imports|usages)( of (?<symbol>§))?(?= accordingly| to match|$)`,
    updated,
  ),
  phrase(
    'No references to the old name remain',
    'no remain|left|old',
    pattern`no (remaining |more )?(callers|references|uses|usages) (of|to) (the old name|(?<symbol>§)) (remain|are left)|^nothing (refers to|uses|calls|references) the old name`,
    updated,
  ),
];
