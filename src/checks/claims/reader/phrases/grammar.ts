/** Parts that the phrases of several kinds share. */

import { part } from '../pattern.js';

/** A report of work starts its clause: "the cache adds `x`" is behaviour. */
export const DOER = part`
  ^(✅ )?((§|[\w ]){1,20}(:| [—–-]) )?((also|then|finally|additionally|done|now),? )?
  ((i|we|(this|the) (pr|change|commit|patch|pull request)|this) )?
  ((have|has|also|just|now|then|fully|completely) ){0,3}`;
export const ADD = part`add(s|ed)?|introduce[sd]?|create[sd]|implement(s|ed)|wrote`;
export const REMOVE = part`remove[sd]?|delete[sd]?|drop(s|ped)?|got rid of|strip(s|ped)?( out)?|took out|ripped out`;
export const BEEN = part`((is|are|was|were|has|have|been|now|also|all|both|fully|completely|therefore) ){1,4}`;

export const DEFINITION = part`
  ((helper|utility|wrapper) )?
  (function|method|helper|class|util|utility|wrapper|struct|component|hook|handler|module|file|script|shim)(e?s)?`;
export const THING = part`
  ${DEFINITION}|(
    constant|type|interface|enum|field|flag|option|param|parameter|argument|setting|property|attribute|variable|env var|
    decorator|annotation|middleware|check|guard|validator|call|import|dependency|package|directory|folder|column|endpoint|test
  )s?`;
/** In "the `Server` helpers" the name is that of their owner. */
export const NO_OWNER = part`(?!§ (helper )?(function|method|helper|util|wrapper|hook|handler)s\b)`;
/** After a name comes its kind or the end of the phrase. In "the `x` workaround" the name is not the object. */
export const PHRASE_END = part`
  (?=$|[,:]| [\(—–✅-]| (
    to|in|into|from|on|for|that|which|with|as|and|so|at|under|before|after|entirely|altogether|completely|along|too
  )\b)`;
