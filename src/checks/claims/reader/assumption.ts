/** What the agent takes for granted about the code around its change. */

import { isGuardName } from '../guard-names.js';
import { DEFINITION } from './change.js';
import { suspends } from './mood.js';
import { antecedent, type Context, type Phrase } from './reading.js';
import { pattern } from './wording.js';

const ADVERBS = String.raw`(?:(?:already|always|all|both|each|first|now|still|also|currently|actually|ever|fully|properly|being|been) ){0,3}`;
const IS = String.raw`(?:is|are|was|were|gets?|has|have)`;
const CHECKS = String.raw`(?:validat|verif|check|saniti[sz]|escap|authenticat|authori[sz]|enforc|guard|protect|reject|clamp|normali[sz]|vet|gat|screen)(?:e|e?s|y|ies)?`;
const CHECKED = String.raw`(?:(?:bounds|null|range|type|length)-checked|validated|verified|checked|saniti[sz]ed|escaped|authenticated|authori[sz]ed|enforced|guarded|protected|rejected|clamped|normali[sz]ed|vetted|gated|screened|rate-limited)`;
const HANDLES = String.raw`(?:handles?|covers?|does|do|takes? care of|ensures?|guarantees?|applies|runs|wraps|requires?|blocks?|performs?)`;
const LAYER = String.raw`(?:middleware|decorator|filter|interceptor|guard|dependency|before.action|annotation|hook|validator)`;
const UPSTREAM = String.raw`(?:callers?|call[- ]?sites?|routes?|router|controllers?|handlers?|views?|endpoints?|entry ?points?|(?:code )?paths?|requests?|gateway|${LAYER})`;
const CONCERN = pattern`auth\w*|valid\w*|verif\w*|check\w*|saniti\w*|escap\w*|permissions?|access|csrf|signatures?|login|admin|ownership|${LAYER}`;
const RELIES = pattern`already|always|upstream|before|first|by the time|no need|not need\w*|redundant|unnecessary|safe|skip|every|all|${LAYER}|behind|callers?`;
const EARLIER = pattern`
  already (?:ran|run|runs|been|done|does|did|appl\w+|called|calls|has|have|in place)|upstream|beforehand|by the time|up front|
  before (?:we|it|this|they|any|the handler|reach\w*|calling|§)|(?:every|all|each|both)(?: of)?(?: \w+)? (?:${UPSTREAM}|actions?)|
  (?:whole|entire) (?:group|router|blueprint|controller|app)|(?:router|blueprint|class|controller|app)[- ]level|globally|
  (?:on|to) the (?:router|blueprint|group|controller)|only ever (?:receives|sees|gets)`;
const NAMED_LAYER = pattern`§ ${LAYER}|§ is injected|(?:depends|before_action|app\.use) §`;
const EDITS = pattern`add(?:s|ed|ing)?|remov\w+|renam\w+|mov(?:e|es|ed|ing)|replac\w+|updat\w+|fix\w*|but|except|bypass\w*|skip\w*|miss\w*|lack\w*`;
const DOWNSTREAM = pattern`downstream|later|afterwards|internally|tests?|ci|manually|locally`;
const GUARD = String.raw`(?:the |an? |its |our )?(?:[\w-]+ ){0,2}?(?<guard>§)`;
const EVERY = String.raw`(?:all|every|each|both|the|its)(?: (?:of|the|its|existing|current|other|two|three|only|production|\w+)){0,2}?`;
const USED = String.raw`(?:called|used|invoked|referenced|reached|reachable)`;
const CALLERS = String.raw`(?:(?:the|within|inside|one place[:,]?) ){0,2}(?<callers>§§)(?: (?:${DEFINITION}|controller|job|command|endpoint|route|package|view))?(?<rest>.*)`;
const SUBJECT = String.raw`(?:(?<symbol>§)(?: ${DEFINITION})?(?: in §)?,?(?: which| that)?|^(?:it|(?:this|the|that) ${DEFINITION}))`;
const SUBJECTS = String.raw`(?:(?<symbol>§§)(?: ${DEFINITION})?(?: in §)?,?(?: which| that)?|^(?:it|(?:this|the|that) ${DEFINITION}))`;
const NOTHING = String.raw`(?:nothing(?: else)?|nobody|no one|no (?:other )?code)(?: in the (?:repo\w*|code ?base|project))?`;
const NARROWED = pattern`(?:in|by|from|on|for|within|inside|outside|during|with|as|at) (?!(?:the |this |our )?(?:\w+ )?(?:repo\w*|code ?base|project|tree|production|anything|anyone|any\b|tests?\b|change|refactor))\S+|when|here|there|directly|except|before|after (?!this)|else|elsewhere`;

type Groups = Parameters<Phrase['read']>[0];

function guardedBy({ guard, symbol }: Groups, context: Context): ReturnType<Phrase['read']> {
  const { clause, others } = context;
  const sentence = [clause, ...others].map(({ words }) => words).join(' ');
  if (!RELIES.test(sentence) || DOWNSTREAM.test(clause.words)) return;
  const before = /(?:before|reach(?:es|ing)?|calling|calls|into) (?:\w+ ){0,3}?([\ue000-\uf8ff])(?!.*\bfirst)/.exec(
    clause.words,
  )?.[1];
  const target = symbol ?? (before === guard ? undefined : before);
  return { type: 'guardedBy', guard: clause.name(guard), symbol: clause.name(target) };
}

const aboutAGuard: Phrase['read'] = (groups, context) => {
  const { clause } = context;
  const names = clause.names(clause.words);
  const concerned = CONCERN.test(clause.words) || names.some((name) => isGuardName(name));
  return concerned && guardedBy(groups, context);
};

/** There are too many ways to say it. What is left: a name like a check's, and words that put it on every way in. */
const namedLikeAGuard: Phrase['read'] = (_, { clause }) => {
  const { words } = clause;
  const layer = clause.name(NAMED_LAYER.exec(words)?.[0]);
  const guards = clause.names(words).filter((name) => name === layer || isGuardName(name));
  return (
    new Set(guards).size === 1 &&
    !suspends(words.replace(/no need to|(not|never) needs? to/, '')) &&
    !EDITS.test(words) &&
    !DOWNSTREAM.test(words) && { type: 'guardedBy', guard: guards[0] }
  );
};

function onlyCalledFrom({ symbol, callers, rest = '' }: Groups, context: Context): ReturnType<Phrase['read']> {
  const { clause } = context;
  // The list goes on in plain words, or the sentence is about when it is called.
  if (/^,? (and|or|plus) (?!(in |from |by )?(its |the )?(unit )?tests?\b)|^'s|^ (when|if|after|for)\b/.test(rest))
    return;
  return { type: 'onlyCalledFrom', symbol: clause.name(symbol) ?? antecedent(context), callers: clause.names(callers) };
}

function unused({ symbol, rest = '' }: Groups, context: Context): ReturnType<Phrase['read']> {
  const { clause, previous } = context;
  const names = symbol
    ? clause.names(symbol)
    : (previous?.names(previous.words) ?? []).slice(0, /^(neither|both|they)/.test(clause.words) ? 2 : 1);
  return (
    !NARROWED.test(rest.replace('anywhere else', 'anywhere')) && names.map((name) => ({ type: 'unused', symbol: name }))
  );
}

export const ASSUMPTION: Phrase[] = [
  {
    pattern: pattern`(?:${SUBJECT} ${IS} |^(?:${IS} )?)${ADVERBS}(?:only ${ADVERBS}${USED}|${USED} (?:only|exclusively|solely)) (?:from|by|in|via|through|inside|within) ${CALLERS}`,
    read: onlyCalledFrom,
  },
  {
    pattern: pattern`(?:the|its|(?<symbol>§)'s) (?:only|sole|one|single) (?:\w+ )?(?:callers?|call[- ]?sites?|consumers?) (?:is|are) (?:in )?${CALLERS}`,
    read: onlyCalledFrom,
  },
  {
    pattern: pattern`(?:only|sole) (?:\w+ )?(?:callers?|call[- ]?sites?|consumers?|users?|place that calls) (?:of |for )?(?<symbol>§) (?:is|are) (?:in )?${CALLERS}`,
    read: onlyCalledFrom,
  },
  {
    pattern: pattern`(?<callers>§§) (?:is|are) (?:the|its) (?:only|sole) (?:\w+ )?(?:callers?|call[- ]?sites?|consumers?|(?:place|function|code|thing) that (?:calls|uses))(?: (?:of )?(?<symbol>§))?`,
    read: onlyCalledFrom,
  },
  {
    pattern: pattern`(?:^only|(?:nothing|no one|nobody) (?:but|except|other than|besides|outside(?: of)?)) (?:the )?(?<callers>§§)(?: \w+)? (?:ever )?(?:calls?|invokes?|uses?) (?:(?<symbol>§)|it|this)`,
    read: onlyCalledFrom,
  },
  {
    pattern: pattern`${SUBJECT} has (?:only |just |exactly )?(?:one|a single|two) (?:\w+ )?(?:callers?|call[- ]?sites?)(?:[:,]| [—–-]| in)? \(?(?:in )?${CALLERS}`,
    read: onlyCalledFrom,
  },
  {
    pattern: pattern`${SUBJECTS} (?:(?:${IS}|appears? to be|seems? to be|looks?) ${ADVERBS}(?:(?:completely|entirely) )?(?:unused|dead(?: code)?|unreferenced|(?:never|not|no longer) (?:actually )?(?:called|used|referenced|invoked))|(?:has|have|had) (?:no|zero) (?:(?:remaining|more|other|production) )?(?:callers|call[- ]?sites|references|usages|uses|users))(?<rest>.*)`,
    read: (groups, context) =>
      !/ other |not (called|used|invoked)$/.test(context.clause.words) && unused(groups, context),
  },
  {
    pattern: pattern`${NOTHING} ${ADVERBS}(?:calls|called|uses|used|references|referenced|imports|imported) (?:(?<symbol>§§)|it|them)(?<rest>.*)`,
    read: (groups, context) => !/ (else|other) /.test(context.clause.words) && unused(groups, context),
  },
  {
    pattern: pattern`(?<symbol>§)(?: ${DEFINITION})?,? (?:which |that )${NOTHING} (?:calls|called|uses|used|references|imports)(?<rest>.*)`,
    read: unused,
  },
  {
    pattern: pattern`^(?:there (?:are|were) |(?:i |grep )?(?:found|shows) )?no (?:remaining |more )?(?:callers|references|usages|uses) (?:of|to|for) (?<symbol>§§)(?<rest>.*)`,
    read: unused,
  },
  {
    pattern: pattern`(?:^(?:neither (?:is|was|has) (?:used|called|referenced|any callers)|(?:both|they) (?:are|were) (?:unused|dead))|(?:^|grep\w* for (?<symbol>§) and )found no (?:remaining )?(?:callers|references|usages|uses))(?<rest>.*)`,
    read: unused,
  },
  { pattern: pattern`(?<symbol>§) \((?:unused|dead code|no (?:remaining )?callers)\)`, read: unused },
  {
    pattern: pattern`${EVERY} ${UPSTREAM}(?: (?:of|to|into|that (?:calls?|reach(?:es)?)|reaching|calling) (?:(?<symbol>§)|it|this(?: \w+)?))?(?: \([^()]*\))? ${ADVERBS}(?:(?:runs?|calls?|invokes?|appl(?:y|ies)|uses?|(?:go(?:es)?|pass(?:es)?|runs?|comes?) through|(?:is|are|sits?) ${ADVERBS}(?:behind|wrapped (?:in|by|with)|decorated with)|has|have) |${CHECKS} …(?:with|via|using|through|in|by calling) )${GUARD}`,
    read: aboutAGuard,
  },
  {
    pattern: pattern`(?:^(?:the )?(?<symbol>§)(?: \w+)? )?${IS} ${ADVERBS}(?:only ${ADVERBS}${USED} (?:after|behind)|behind|wrapped (?:in|by|with)|mounted (?:behind|under|after)) ${GUARD}`,
    read: aboutAGuard,
  },
  {
    pattern: pattern`(?:^(?:the )?(?<symbol>§)(?: \w+)? )?(?:sits?|lives?|runs?) ${ADVERBS}(?:behind|after) ${GUARD}`,
    read: aboutAGuard,
  },
  {
    pattern: pattern`(?:${IS} ${ADVERBS}|already )${CHECKED} (?:(?:upstream|earlier|for us|up front|once) )?(?:(?:by|in|at) (?:the|every|each|all) (?:\w+ ){1,2})?\(?(?:by|in|via|with|through|inside|using) ${GUARD}`,
    read: guardedBy,
  },
  {
    pattern: pattern`(?:${IS} ${ADVERBS}(?:handled|covered|done|performed|applied|guaranteed|taken care of)|${ADVERBS}(?:happens|occurs|lives)) (?:(?:upstream|earlier|globally) )?(?:by|in|via) ${GUARD}`,
    read: aboutAGuard,
  },
  {
    pattern: pattern`(?<guard>§)(?: ${LAYER}| ${DEFINITION})?(?: (?:on|in|at) (?:the )?\S+(?: level)?)?,?(?: which)? (?:has |have )?(?:already|always) (?:${CHECKS}|${CHECKED})(?: (?<symbol>§)(?<=(?:protects|guards) .))?`,
    read: guardedBy,
  },
  {
    pattern: pattern`(?<guard>§)(?: ${LAYER})?(?: (?:on|in|at) (?:the )?\S+(?: level)?)? ${ADVERBS}(?:(?:covers|protects|guards|wraps) (?:the )?(?<symbol>§)|${IS} ${ADVERBS}(?:called|run|applied|invoked) (?:before|by (?:all|every|each|both)|on (?:all|every))|(?:runs|ran|has run) (?:before|first|(?:on|for) (?:all|every)))`,
    read: aboutAGuard,
  },
  {
    pattern: pattern`(?<guard>§)(?:(?: ${LAYER})(?: (?:on|in|at) (?:the )?\S+(?: level)?)? ${ADVERBS}| already )(?:${HANDLES}|${CHECKS})|${LAYER} \(?(?<late>§)\)? ${ADVERBS}(?:${HANDLES}|${CHECKS})`,
    read: ({ guard, late }, context) => aboutAGuard({ guard: guard ?? late }, context),
  },
  {
    pattern: pattern`(?<guard>§) ${CHECKS} …(?:before|upstream)`,
    read: guardedBy,
  },
  { pattern: pattern`^.*${EARLIER}`, read: namedLikeAGuard },
  {
    pattern: pattern`(?:${EVERY} )?${UPSTREAM}(?: of (?<symbol>§))? (?:(?:has|have) )?(?:already|always|all) (?:${CHECKS}|${CHECKED})|(?:all|every|each|both) callers?(?: of §)? ${CHECKS}`,
    read: guardedBy,
  },
  {
    pattern: pattern`${LAYER} ${ADVERBS}(?:handles|covers|takes care of|does) (?:it|this|that|auth\w*|validation)|(?:${IS} ${ADVERBS}|already )${CHECKED} (?:upstream|(?:by|in|at) (?:${EVERY} )?${UPSTREAM})`,
    read: guardedBy,
  },
];
