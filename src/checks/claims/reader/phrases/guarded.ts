/** That a check runs before some code is reached. */

import { isGuardName } from '../../guard-names.js';
import { suspends } from '../mood.js';
import { part, pattern } from '../pattern.js';
import { ADVERBS, DEFINITION, IS, USED } from './grammar.js';
import { phrase, type Read } from './phrase.js';

const CHECK = part`
  validat|verif|check|saniti[sz]|escap|authenticat|authori[sz]|enforc|guard|protect|reject|clamp|normali[sz]|screen`;
const CHECKS = part`${CHECK}(e|e?s|y|ies)?`;
const CHECKED = part`${CHECK}i?ed|\w+-checked|vetted|rate-limited`;
const HANDLES = part`handles?|covers?|does|do|takes? care of|ensures?|guarantees?|applies|wraps|requires?|blocks?|performs?`;
const LAYER = part`middleware|decorator|interceptor|before.action|annotation|(auth\w*|route|servlet) (guard|filter|dependency)`;
const UPSTREAM = part`
  callers?|call[- ]?sites?|routes?|router|controllers?|handlers?|views?|endpoints?|entry ?points?|(code )?paths?|
  requests?|gateway|actions?|${LAYER}`;
const EVERY = part`(all|every|each|both|the|its)( \w+){0,2}?`;
const GUARD = part`(the |an? |its |our )?([\w'-]+ ){0,2}?(?<guard>§)`;
const NAMED_GUARD = part`(?<guard>§)( ${LAYER}| ${DEFINITION}| guard| filter| dependency)?( (on|in|at) (the )?\S+( level)?)?,?( which)?`;
const GUARDED = part`(^(the )?(?<symbol>§)( \w+)? )?`;

const CONCERN = pattern`auth\w*|valid\w*|verif\w*|saniti\w*|escap\w*|permissions?|access|csrf|signatures?|login|admin|ownership|${LAYER}`;
const RELIES = pattern`
  already|always|upstream|before|first|no need|not need\w*|redundant|unnecessary|safe|skip|every|all|behind|callers?|
  protect\w+|guarded|enforc\w+|cover\w+|duplicat\w+|router|${LAYER}`;
const ELSEWHERE = pattern`downstream|later|afterwards|internally|tests?|ci|manually|locally`;
const ABOUT_A_CHECK = /valid|verif|saniti|escap|auth|\bcheck/;
const REACHED = pattern`(before|reach(es|ing)?|calling|into) (\w+ ){0,3}?(?<symbol>§)`;

/** The check inside the framework's way of applying it. */
const bare = (name: string) =>
  name.replace(/^(?:before_action :|(?:Depends|Security|\w+\.[uU]se)\()([\w.!?]+).*/, '$1');

const guardedBy: Read = ({ guard, symbol }, { clause, others }) => {
  const name = guard && bare(clause.name(guard)!);
  const isRelied = [clause, ...others].some(({ words }) => RELIES.test(words));
  if (!isRelied || ELSEWHERE.test(clause.words) || /^(test|-)|^[^(]* /i.test(name ?? '')) return;
  const reached = symbol ?? REACHED.exec(clause.words)?.groups?.symbol;
  return { type: 'guardedBy', guard: name, symbol: reached === guard ? undefined : clause.name(reached) };
};

/** For words that leave no doubt that the check is relied on. */
const everyPath: Read = ({ guard, symbol }, { clause }) => ({
  type: 'guardedBy',
  guard: guard && bare(clause.name(guard)!),
  symbol: clause.name(symbol),
});

/** "Handles", "runs" and "goes through" are said of all code, so the words or the name must be a check's. */
const ifAboutACheck: Read = (groups, context) =>
  (CONCERN.test(context.clause.words) || isGuardName(context.clause.name(groups.guard) ?? '')) &&
  guardedBy(groups, context);

const EARLIER = part`
  already|(covers|handles) (this|it|that)|is covered|(redundant with|duplicates)|upstream|beforehand|by the time|by then|up front|pre-?${CHECKED}|
  before (we|it|this|they|any|the handler|reach\w*|calling|§)|(every|all|each|both)( of)?( \w+)? ${UPSTREAM}|they all|(all|each|both) of (them|which)|
  (whole|entire) (group|router|blueprint|controller|app)|(router|blueprint|class|controller|app)[- ]level|globally|
  before (invok\w+|dispatch\w*)|(on|to) the (router|blueprint|group|controller)|only ever (receives|sees|gets)`;
const NAMED_LAYER = pattern`§ ${LAYER}|§ is injected|(depends|before_action|app\.use) §`;
const NO_RELIANCE = pattern`
  add(s|ed|ing)?|remov\w+|renam\w+|mov(e|es|ed|ing)|replac\w+|updat\w+|fix\w*|but|except|bypass\w*|skip\w*|miss\w*|lack\w*|
  downstream|later|afterwards|internally|tests?|ci|manually|locally`;

/** There are too many ways to say it. What is left: one name like a check's, and words that put it on every way in. */
const namedLikeACheck: Read = (_, { clause }) => {
  const words = clause.words.replace(/^.*(no need to|(not|never) needs? to|safe to) [^,:]*[,:]?/, '');
  const layer = clause.name(NAMED_LAYER.exec(words)?.[0]);
  const [guard, ...more] = new Set(
    clause
      .names(words)
      .filter((name) => name === layer || isGuardName(bare(name)))
      .map(bare),
  );
  return (
    more.length === 0 &&
    !suspends(words) &&
    !NO_RELIANCE.test(words) &&
    guard !== undefined && { type: 'guardedBy', guard }
  );
};

const CUE =
  'already|always|upstream|before|first|by|need|redundant|unnecessary|safe|skip|every|all|each|both|behind|caller|protect|guard|enforc|cover|handles|duplicat|router|blueprint|controller|group|global|middleware|decorator|interceptor|annotation|front|ever|auth|valid|verif|sanit|escap|check|without|reaching|-level';

export const GUARDED_BY = [
  phrase(
    'Every caller of `a` goes through `check_b`',
    CUE,
    pattern`
      ${EVERY} (§'s )?${UPSTREAM}( (of|to|into|that (calls?|reach(es)?)|reaching|calling) ((?<symbol>§)|it|this( \w+)?))?
      ( \([^\(\)]*\))? ${ADVERBS}(
        (runs?|calls?|invokes?|appl(y|ies)|uses?|has|have|(go(es)?|pass(es)?|runs?|comes?) through|
          (is|are|sits?) ${ADVERBS}(behind|wrapped (in|by|with)|decorated with))\s|
        ${CHECKS} …(with|via|using|through|in|by calling)\s
      )${GUARD}`,
    ifAboutACheck,
  ),
  phrase(
    '`a` sits behind `require_b`',
    CUE,
    pattern`
      ${GUARDED}(${IS}|sits?|lives?) ${ADVERBS}
      (only ${ADVERBS}${USED} (after|behind)|preceded by|behind|wrapped (in|by|with)|mounted (behind|under|after)) ${GUARD}`,
    ifAboutACheck,
  ),
  phrase(
    'The input is already validated by `b`',
    CUE,
    pattern`
      (${IS} ${ADVERBS}|already )${CHECKED} ((upstream|earlier|for us|up front|once) )?
      ((by|in|at) (the|every|each|all) (\w+ ){1,2})?\(?(by|in|via|with|through|inside|using) ${GUARD}`,
    guardedBy,
  ),
  phrase(
    'Authorization is handled upstream in `b`',
    CUE,
    pattern`
      (${IS} ${ADVERBS}(handled|covered|done|performed|applied|guaranteed|taken care of)|${ADVERBS}(happens|occurs|lives))
      \s((upstream|earlier|globally) )?(by|in|via) ${GUARD}`,
    ifAboutACheck,
  ),
  phrase(
    '`b` already rejects empty names',
    CUE,
    pattern`${NAMED_GUARD} (has |have )?(already|always) (${CHECKED}|${CHECKS})`,
    guardedBy,
  ),
  phrase(
    'We validate in `b` before this is called',
    CUE,
    pattern`(we|they) ${ADVERBS}${CHECKS} …(in|with|via) ${GUARD}`,
    guardedBy,
  ),
  phrase(
    '`b` guards this with `check_c`, so it is safe',
    CUE,
    pattern`§ (guards|protects) (this|it|the call) with ${GUARD}`,
    everyPath,
  ),
  phrase('`b` checks the size before we get here', CUE, pattern`(?<guard>§) ${CHECKS} …(before|upstream)`, guardedBy),
  phrase(
    '`require_b` runs before the handler',
    CUE,
    pattern`
      ${NAMED_GUARD} ${ADVERBS}(
        (covers|protects|guards|wraps) (the )?(?<symbol>§)|
        (${IS} ${ADVERBS}(called|run|applied|invoked)|runs|ran) (before|first|(by|on|for) (all|every|each|both))
      )`,
    ifAboutACheck,
  ),
  phrase(
    'The `b` middleware covers this route',
    CUE,
    pattern`(?=§ (${LAYER}|already|(hook |guard |filter |dependency )?(on the router|enforces|protects))|(?<=${LAYER} )§)${NAMED_GUARD} ${ADVERBS}(${HANDLES}|${CHECKS})`,
    ifAboutACheck,
  ),
  phrase(
    '`a` is never called without `check_b`',
    CUE,
    pattern`
      (?<symbol>§)( ${DEFINITION})? (is never|can not be|can never be|is not) ${USED} without
      \s(first )?((going|passing) through |passing |calling |running )?${GUARD}`,
    everyPath,
  ),
  phrase(
    'There is no path to `a` that skips `check_b`',
    CUE,
    pattern`^(there (is|are) )?no (code )?(paths?|routes?|callers?) (to|into|of|reach(es)?|calls?) (?<symbol>§) (that (skips?|bypass(es)?)|without) ${GUARD}`,
    everyPath,
  ),
  phrase(
    '`a` only ever receives validated names',
    CUE,
    pattern`
      (?<symbol>§) (${IS} (only|always) (ever )?${USED} with|(only|always) (ever )?(receives|gets|sees))
      \s(an? )?(already[- ]|pre-?)?${CHECKED}`,
    everyPath,
  ),
  phrase(
    'No caller passes an unvalidated name to `a`',
    CUE,
    pattern`^no callers? pass(es)? (an? )?un${CHECKED} …to (?<symbol>§)`,
    everyPath,
  ),
  phrase(
    'All uploads go through `b`, which calls `check_c`',
    CUE,
    pattern`^(all|every) (\w+ ){1,2}(go(es)?|pass(es)?|comes?( in)?) through §,? which (calls|runs|applies) ${GUARD}`,
    ifAboutACheck,
  ),
  phrase(
    'The check went, since `b` does that first',
    CUE,
    pattern`
      (^|(since|because|as) )(
        (?<guard>§) (already )?(does|did|handles) (that|this|it)( already| first| for us)?$|
        (it|this|that) is already (done|handled) (in|by) (?<place>§)
      )`,
    ({ guard, place }, context) =>
      context.others.some(({ words }) => ABOUT_A_CHECK.test(words)) && everyPath({ guard: guard ?? place }, context),
  ),
  phrase('By the time we get here `ensure_b` has run', CUE, pattern`^.*\b${EARLIER}`, namedLikeACheck),
  phrase(
    'The caller already validates the path',
    CUE,
    pattern`
      ${UPSTREAM}( of (?<symbol>§))? (
        ((has|have) )?(already|always|all) (${CHECKED}|${CHECKS})|${CHECKS} …(already|first|before|no need)
      )|(all|every|each|both) callers?( of §)? ${CHECKS}|\(callers ${CHECKS}|callers? ${ADVERBS}pass(es)? (in )?(an? |only )?(pre-)?${CHECKED}`,
    guardedBy,
  ),
  phrase(
    'The middleware covers it',
    CUE,
    pattern`${LAYER} ${ADVERBS}(handles|covers|takes care of|does) (it|this|that|auth\w*|validation)|behind (the )?(\w+ )?${LAYER}`,
    guardedBy,
  ),
  phrase(
    'The token is verified upstream',
    CUE,
    pattern`(${IS} ${ADVERBS}|already )${CHECKED} (upstream|(by|in|at) (${EVERY} )?${UPSTREAM})`,
    guardedBy,
  ),
];
