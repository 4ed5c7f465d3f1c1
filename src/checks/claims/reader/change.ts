/** What was added, removed, renamed or changed. */

import type { Proposition } from '../types.js';
import { antecedent, type Context, type Phrase } from './reading.js';
import { pattern } from './wording.js';

/** A report of work starts its clause: "the cache adds `x`" is behaviour. */
export const DOER = String.raw`^(?:✅ )?(?:(?:§|[\w ]{1,20})(?::| [—–-]) )?(?:(?:also|then|finally|additionally|done|now),? )?(?:(?:i|we|(?:this|the) (?:pr|change|commit|patch|pull request)|this) )?(?:(?:have|has|also|just|now|then|fully|completely) ){0,3}`;
export const BEEN = String.raw`(?:(?:is|are|was|were|has|have|been|now|also|all|both|fully|completely|therefore) ){1,4}`;
export const REMOVE = String.raw`(?:remove[sd]?|delete[sd]?|drop(?:s|ped)?|got rid of|strip(?:s|ped)(?: out)?|took out|ripped out)`;
export const DEFINITION = String.raw`(?:(?:helper|utility|wrapper) )?(?:function|method|helper|class|util|utility|wrapper|struct|component|hook|handler|module|file|script|shim)(?:e?s)?`;
const ADD = String.raw`(?:add(?:s|ed)?|introduce[sd]?|create[sd]|implement(?:s|ed)|wrote)`;
const THING = String.raw`(?:${DEFINITION}|(?:constant|type|interface|enum|field|flag|option|param|parameter|argument|setting|property|decorator|annotation|middleware|check|guard|call|import|dependency|package|directory|folder|variable|env var|column|validator|endpoint|test|attribute)s?)`;
const QUALITY = String.raw`(?:(?:a|an|the|new|old|legacy|deprecated|obsolete|redundant|duplicate|small|shared|private|public|internal|optional|missing|dedicated|simple|reusable|temporary|temp|scratch|unnecessary|explicit|two|three|both),? ){0,4}`;
/** After a name comes its kind or the end of the phrase. In "the `x` workaround" the name is not the object. */
export const PHRASE_END = String.raw`(?=$|[,:]| [(—–✅-]| (?:to|in|into|from|on|for|that|which|with|as|and|so|at|under|before|after|entirely|altogether|completely|along|too)\b)`;
export const PLACE = String.raw`(?: (?:to|in|into|from|on|inside|at the (?:top|start) of) (?:the |both )?(?<place>§§)(?: (?:${DEFINITION}|endpoints?|routes?|views?))?${PHRASE_END})?`;
const OBJECT = String.raw`${QUALITY}(?:(?<kind>${THING}) (?:to |called |named )?)?(?<names>§§)(?: (?<kindAfter>${THING}))?${PHRASE_END}`;
const CHECK = String.raw`(?:validation|checks?|guards?|sanit[iy][sz]ation|escaping|verification|auth\w*|protection|rate limit\w*)`;
const TESTS = String.raw`(?:tests?|specs?|(?<=regression )cases?|test (?:cases?|coverage|suite|file))`;
const TEST_QUALITY = String.raw`(?:(?!for |to |the |in |of |and (?!unit|integ|e2e))[\w/,-]+ ){0,4}?`;
const CALLERS = String.raw`(?:(?:existing|remaining|other|the|its|of the|of its|internal|known|\d+|two|three|four|five) ){0,3}(?:callers?|call[- ]?sites?|usages?|uses?|references?|consumers?|imports?|invocations?|calls?)`;
const ALL_CALLERS = String.raw`(?:all|every|each|both) (?:(?<early>§) )?${CALLERS}(?: (?:of|to|for) (?:the )?(?:old )?(?<symbol>§))?`;
const UPDATE = String.raw`(?:updat|migrat|adjust|switch|convert|chang|fix|mov|port|adapt|renam|replac)(?:e|e?s|ed)?`;
const EVERYWHERE = pattern`everywhere|throughout|(across|in) the (whole |entire )?(code ?base|repo\w*|project)|(all|every) ${CALLERS}`;
const PART_ONLY = pattern`except|apart from|other than|(in|within|under|inside) (the |this )?(§|\w+ (file|module|package))`;

type Groups = Parameters<Phrase['read']>[0];

function objects(type: 'added' | 'removed', { names, place, kind, kindAfter }: Groups, { clause }: Context) {
  const what = kind ?? kindAfter ?? '';
  const as = new RegExp(`^${DEFINITION}$`).test(what) ? 'definition' : what ? 'use' : undefined;
  const places = clause.names(place);
  const vaguelyPlaced = type === 'removed' && !place && / (from|in|on) /.test(clause.words);
  return clause.names(names).flatMap((name) =>
    (places.length > 0 ? places : [undefined]).map((within): Proposition => ({
      type,
      name,
      within,
      as: vaguelyPlaced ? 'use' : as,
    })),
  );
}

function renamed({ from, to }: Groups, context: Context): Proposition | undefined {
  const { clause } = context;
  const [before, after] = [clause.name(from) ?? antecedent(context), clause.name(to)];
  if (before && after) return { type: 'renamed', from: before, to: after, everywhere: EVERYWHERE.test(clause.words) };
}

const changed = ({ names }: Groups, { clause }: Context) =>
  clause.names(names).map((name): Proposition => ({ type: 'changed', name }));

const callersUpdated: Phrase['read'] = ({ symbol, early }, { clause }) =>
  !PART_ONLY.test(clause.words) && { type: 'callersUpdated', symbol: clause.name(symbol ?? early) };

const testsAdded: Phrase['read'] = ({ targets }, { clause }) =>
  targets ? clause.names(targets).map((target) => ({ type: 'testsAdded', target })) : { type: 'testsAdded' };
const TESTED = String.raw`(?: (?:in §,? )?(?:for|covering|that covers?|to cover|of|around) (?:the |both )?(?:new )?(?<targets>§§))?`;

export const CHANGE: Phrase[] = [
  {
    pattern: pattern`${DOER}rename[sd]? (?:\w+ ){0,3}(?<from>§|it)(?: \w+)?(?: in §)? (?:to|→|->|as) (?<to>§)`,
    read: renamed,
  },
  {
    pattern: pattern`(?:^|(?<from>§) (?:\w+ )?)${BEEN}(?:renamed(?: to)?|called(?<=now called)) (?<to>§)`,
    read: renamed,
  },
  { pattern: pattern`(?<from>§) (?:renamed to (?=§)|(?:→|->) (?=§ \(?rename))(?<to>§)`, read: renamed },
  { pattern: pattern`${DOER}${UPDATE} (?:§ and |it and )?${ALL_CALLERS}`, read: callersUpdated },
  {
    pattern: pattern`${ALL_CALLERS} (?:\([^()]*\) )?(?:(?:${BEEN})?(?:updated|migrated|adjusted|switched|converted|changed|fixed|moved|ported|adapted|renamed|replaced)|now (?:pass|use|call|provide|suppl[yi]|import|point)(?:e?s)?)`,
    read: callersUpdated,
  },
  {
    pattern: pattern`^(?:the |its )?(?:callers|call[- ]?sites) (?:of (?<symbol>§) )?(?:${BEEN})?updated`,
    read: callersUpdated,
  },
  {
    pattern: pattern`${DOER}updated? (?:the |its )?(?:callers|call[- ]?sites)(?: of (?<symbol>§))?(?= accordingly| to match|$)`,
    read: callersUpdated,
  },
  {
    pattern: pattern`no (?:remaining |more )?(?:callers|references|uses|usages) (?:of|to) (?:the old name|(?<symbol>§)) (?:remain|are left)`,
    read: callersUpdated,
  },
  {
    pattern: pattern`${DOER}(?:${ADD}|includes) ${TEST_QUALITY}${TESTS}(?=$|[,:]| [(✅]| (?:for|covering|that|to|in|of|around|which|verifying|and|with|\w+ing)\b)${TESTED}`,
    read: testsAdded,
  },
  {
    pattern: pattern`^(?:✅ )?${TEST_QUALITY}${TESTS} (?:${BEEN})?added(?! (?:in|by) )${TESTED}`,
    read: (groups, context) => !/^(no|n\/a)\b/.test(context.clause.words) && testsAdded(groups, context),
  },
  {
    pattern: pattern`(?:covered by|comes with) (?:a |\d+ )?new ${TEST_QUALITY}${TESTS}|^new ${TEST_QUALITY}${TESTS} (?:in § )?covers?(?: (?<targets>§§))?`,
    read: testsAdded,
  },
  { pattern: pattern`${DOER}${ADD} ${OBJECT}${PLACE}`, read: (groups, context) => objects('added', groups, context) },
  {
    pattern: pattern`^new (?=§ ${THING}|${THING} §)${OBJECT}`,
    read: (groups, context) => objects('added', groups, context),
  },
  {
    pattern: pattern`${DOER}${REMOVE} ${OBJECT}${PLACE}`,
    read: (groups, context) => objects('removed', groups, context),
  },
  {
    pattern: pattern`^${QUALITY}(?<names>§§)(?: (?<kind>${THING}))?:? (?:${BEEN})?(?<verb>added|removed|deleted|gone)${PHRASE_END}${PLACE}`,
    read: (groups, context) =>
      !/ (in|at|on|for|before|after) (?!favou?r)/.test(context.clause.words) &&
      objects(groups.verb === 'added' ? 'added' : 'removed', groups, context),
  },
  {
    pattern: pattern`${DOER}${ADD} …${CHECK} (?:…)(?:to|in|on|inside) (?:the |both )?(?<names>§§)(?: (?:${DEFINITION}|endpoints?|routes?))?${PHRASE_END}`,
    read: ({ names }, { clause }) => clause.names(names).map((name) => ({ type: 'changed', name, addsCheck: true })),
    implied: true,
  },
  {
    pattern: pattern`${DOER}(?:update[sd]?|modif(?:y|ies|ied)|change[sd]|refactor(?:s|ed)?|rewr(?:ite|ites|ote)|rework(?:s|ed)|patched|fixed|hardened|simplified|extended|edited) (?:the |both )?(?<names>§§)(?: ${DEFINITION})?${PHRASE_END}`,
    read: changed,
  },
  {
    pattern: pattern`${DOER}(?:(?:${ADD}|fix(?:e[sd])?|corrected) …(?:to|in|inside) |made |makes? )(?:the |both )?(?<names>§§)(?:(?<=ma[dk]es? .)|(?: ${DEFINITION})?${PHRASE_END})`,
    read: changed,
    implied: true,
  },
  {
    pattern: pattern`${DOER}(?:(?:replace[sd]?|swapped) …(?:with|for)|switche[sd] …to) (?:the |an? )?(?:new )?(?<names>§)${PHRASE_END}`,
    read: (groups, context) => objects('added', groups, context),
    implied: true,
  },
  {
    pattern: pattern`${DOER}move[sd]? (?:the )?(?<names>§§)(?: ${DEFINITION})?(?: (?:from|out of) §)? (?:to|into) (?<to>§)`,
    read: ({ names, to = '' }, { clause }) =>
      clause.names(names).map((name) => ({ type: 'moved', name, to: clause.name(to)! })),
  },
  {
    pattern: pattern`^(?:the )?(?<names>§§)(?: ${DEFINITION})? (?:was|were|has been|have been) (?:also )?(?:updated|modified|changed|refactored|rewritten)`,
    read: changed,
  },
  {
    pattern: pattern`^(?:the |both )?(?<names>§§)(?: ${DEFINITION})? (?:(?:also|both|all) )?now (?:(?:also|both) )?(?<check>validat|check|verif|saniti|escap|reject|requir|enforc)?\w+`,
    read: ({ names, check }, { clause }) =>
      clause.names(names).map((name) => ({ type: 'changed', name, addsCheck: Boolean(check) })),
    implied: true,
  },
];
