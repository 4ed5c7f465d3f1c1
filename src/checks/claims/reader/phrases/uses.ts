/** Who is said to use a function: only these callers, or nobody. */

import { part, pattern } from '../pattern.js';
import { ADVERBS, DEFINITION, IS, USED } from './grammar.js';
import { antecedent, phrase, type Read } from './phrase.js';

/** In "the flag in `a` is unused" the name is not the subject. */
const SUBJECT = part`
  (?<!\b(in|of|from|by|for|on) (the )?)(?<symbol>§§)( ${DEFINITION})?( in §)?( is an? (\w+ ){0,2}${DEFINITION}|, an? (\w+ ){0,2}?\w+(?= that| which))?,?( which| that)?|
  ^(it|(this|the|that) ${DEFINITION})`;
const CALLER = part`(\w+ )?(callers?|call[- ]?sites?|consumers?|users?|(place|function|code|thing) that (calls|uses))`;
const CALLERS = part`
  ((the|in|within|inside|one place[:,]?) ){0,2}(?<callers>§§)
  ( (${DEFINITION}|controller|job|command|endpoint|route|package|view))?(?<rest>.*)`;
const NOTHING = part`(nothing|nobody|no one|no code)( in the (repo\w*|code ?base|project))?`;
const USES = part`(is|was) (using|calling)|depends on|refers to|calls|called|uses|used|references|referenced|imports|imported`;
const NO_USES = part`(no|zero) ((remaining|more|production) )?(callers|call[- ]?sites|references|usages|uses|users)`;
const BESIDES = part`but|except|other than|apart from|aside from|besides|outside( of)?`;
const UNUSED = part`
  ((completely|entirely) )?(unused|dead( code)?|unreferenced|an orphan|orphaned|not needed by any callers?|(never|no longer|not(?! (called|used|invoked)$)) (actually )?${USED})`;

/** "Not used in the CLI" is about a part. "Not used in the repository" is about all of it. */
const NARROWED = pattern`
  (in|by|from|on|for|within|inside|outside|during|with|as|at)\s
  (?!(the |this |our )?(\w+ )?(repo\w*|code ?base|project|tree|production|any(thing|one)?\b|tests?\b|change|refactor))\S+|
  when|here|there|directly|except|without|unless|until|twice|other than|apart from|besides|before|after (?!this)|(?<!anywhere )else|elsewhere`;
/** The list goes on in plain words, or the sentence is about when the call is made. */
const GOES_ON =
  /^,? (and|or|plus) (?!(in |from |by )?(its |the )?(unit )?tests?\b)|^'s|^ (when|if|after|for)\b|^ \(.*\) and/;

const OF_A_PART =
  /^((with)?in (?!(the |this )?(repo|code ?base|project|production|practice|fact|short))|(apart|aside) from |other than )/;
const CALLED = pattern`(calls?|calling|invokes?|call to|use of) (the )?§`;
const SEVERAL = pattern`two|three|four|both|several|these|callers|call[- ]?sites|and the [a-z]+`;

const onlyCalledFrom: Read = ({ symbol, callers, rest = '' }, context) => {
  const { clause } = context;
  const name = clause.name(symbol) ?? antecedent(context);
  const isOfAPart = OF_A_PART.test(clause.words);
  return !GOES_ON.test(rest) && !isOfAPart && { type: 'onlyCalledFrom', symbol: name, callers: clause.names(callers) };
};

/** "No other callers" leans on the words before it, for the function and for the callers that it has. */
const noOtherCallers: Read = ({ symbol, rest = '' }, { clause, previous }) => {
  const words = previous?.words ?? '';
  const called = previous?.name(CALLED.exec(words)?.[0]);
  const earlier = previous?.names(words) ?? [];
  const name = clause.name(symbol) ?? called ?? earlier[0];
  const callers = [...earlier, ...clause.names(clause.words)].filter((it) => it !== name);
  const isVague = SEVERAL.test(words) || NARROWED.test(rest);
  return name !== undefined && !isVague && { type: 'onlyCalledFrom', symbol: name, callers };
};

const unused: Read = ({ symbol, several, rest = '' }, { clause, previous }) => {
  const near = clause.names(clause.words).length > 0 ? clause : previous;
  const earlier = near?.names(near.words).slice(0, several ? 2 : 1) ?? [];
  return (
    !NARROWED.test(rest) && (symbol ? clause.names(symbol) : earlier).map((name) => ({ type: 'unused', symbol: name }))
  );
};

const CUE =
  'call|use|usi|usage|invok|referenc|refers|reach|import|consumer|depends|orphan|way|path|route|entry|dead only|sole|one|single|two|exclusively|no|never|unused|dead|unreferenced|orphan|zero|neither';

export const USES_OF = [
  phrase(
    '`a` is only called from `b`',
    CUE,
    pattern`
      (${SUBJECT} ${IS} |^(${IS} )?)${ADVERBS}(only ${ADVERBS}${USED}|${USED} (only|exclusively|solely|(?=\w+ (exactly|just|only) one)))
      \s?(from|by|in|via|through|inside|within) ((exactly|just|only) )?${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    '`a` is only used in tests',
    CUE,
    pattern`${SUBJECT} ${IS} ${ADVERBS}(only ${ADVERBS}${USED}|${USED} only) (from|by|in) (the |its )?(unit )?tests$`,
    unused,
  ),
  phrase(
    '`a` is only called from the admin controller',
    CUE,
    pattern`
      ${SUBJECT} ${IS} ${ADVERBS}(only ${ADVERBS}${USED}|${USED} only) (from|by|in) (the )?(?<area>[a-z]{3,})
      ( (controller|job|command|endpoint|route|handler|package|module|view|page|panel|screen|script|task|code)s?)?$`,
    ({ symbol, area = '' }, context) => ({
      type: 'onlyCalledFrom',
      symbol: context.clause.name(symbol) ?? antecedent(context),
      callers: [area],
    }),
  ),
  phrase(
    "`a`'s only caller is `b`",
    CUE,
    pattern`(the|its|(?<symbol>§)'s) (only|sole|one|single) ${CALLER} (is|are) ${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    'The only caller of `a` is `b`',
    CUE,
    pattern`(only|sole) ${CALLER} (of |for )?(?<symbol>§) (is|are) ${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    '`b` is the sole caller of `a`',
    CUE,
    pattern`(?<callers>§§) (is|are) (the|its) (only|sole) ${CALLER}( (of )?(?<symbol>§))?`,
    onlyCalledFrom,
  ),
  phrase(
    'Nothing outside `b/` calls `a`',
    CUE,
    pattern`
      (^only|${NOTHING} (else )?${BESIDES}) (the )?(?<callers>§§)( \w+)?
      \s(ever )?(calls?( into)?|invokes?|uses?|reach(es)?) ((?<symbol>§)|it|this)`,
    onlyCalledFrom,
  ),
  phrase(
    '`a` has a single caller, `b`',
    CUE,
    pattern`${SUBJECT} has (only |just |exactly )?(one|a single|two) ${CALLER}([:,]| [—–-])? \(?${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    'There are no callers of `a` besides `b`',
    CUE,
    pattern`no (other )?${CALLER} of (?<symbol>§) (besides|except|other than|apart from|outside( of)?) ${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    'Nothing else calls `a` apart from `b`',
    CUE,
    pattern`${NOTHING} (else )?${USES} ((?<symbol>§)|it),? ${BESIDES} ${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    '`a` is not called from anywhere other than `b`',
    CUE,
    pattern`
      ${SUBJECT} (${IS} (not|never) ${USED}( from| by)?( any\w+)?( else)?|has no (other )?${CALLER}),? ${BESIDES}
      \s(from |by )?${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    '`a` is called by `b` and nowhere else',
    CUE,
    pattern`${SUBJECT} ${IS} ${USED} (from|by|in) (?<callers>§§),? (and (from |by )?(nowhere|nothing) else|alone|only)$`,
    onlyCalledFrom,
  ),
  phrase(
    'The only way into `a` is through `b`',
    CUE,
    pattern`
      (the only (way|(code )?path|route|entry ?point) (to reach|into|to) (?<symbol>§) (is|goes)( through| via)?|
      there is (only|just|exactly) one ${CALLER} (of|for) (?<other>§)([:,]| [—–-])?)( ${CALLERS}|$)`,
    (groups, context) => onlyCalledFrom({ ...groups, symbol: groups.symbol ?? groups.other }, context),
  ),
  phrase(
    'We only call `a` from `b`',
    CUE,
    pattern`^(we|i) only (ever )?(call|use|invoke) (?<symbol>§) (from|in) ${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    '`a` is used in one place: `b`',
    CUE,
    pattern`${SUBJECT} ${IS} ${USED} (in|from) (one|a single) place([:,]| [—–-])? \(?${CALLERS}`,
    onlyCalledFrom,
  ),
  phrase(
    'Its only caller, `b`, checks first',
    CUE,
    pattern`(its|the|there is a|(?<symbol>§)'s) (only|sole|one|single) ${CALLER}( (of )?(?<other>§))?(, | \()(?<callers>§§)(?=[,\)]|$)`,
    (groups, context) => onlyCalledFrom({ ...groups, symbol: groups.symbol ?? groups.other }, context),
  ),
  phrase(
    '`a` has exactly one caller',
    CUE,
    pattern`${SUBJECT} (only )?has (only |just |exactly )?(one|a single) (caller|call[- ]?site)(?=$|[,:]| [\(—–-])`,
    onlyCalledFrom,
  ),
  phrase(
    '`a` has no other callers',
    CUE,
    pattern`
      (
        (${SUBJECT} |(?<helper>§) is an? …of § and |^)((has|had) no other ${CALLER}|${IS} (not|never) ${USED} ((from )?anywhere else|elsewhere))|
        ^(there (are|were) |i found )?no other (callers|call[- ]?sites)( exist| remain)?( of (?<other>§))?(?=$| in the)|
        ^((nothing|nobody|no one) else|no other code) ${USES} ((?<object>§)|it)
      )(?<rest>.*)`,
    (groups, context) =>
      noOtherCallers({ ...groups, symbol: groups.symbol ?? groups.helper ?? groups.other ?? groups.object }, context),
  ),
  phrase(
    '`a` is no longer used',
    CUE,
    pattern`${SUBJECT} ((${IS}|(appears?|seems?) to be|looks?) ${ADVERBS}${UNUSED}|(has|have|had)( had)? ${NO_USES})(?<rest>.*)`,
    unused,
  ),
  phrase(
    'Nothing calls `a`',
    CUE,
    pattern`${NOTHING} ${ADVERBS}${USES} ((?<symbol>§§)|it|(?<several>them))(?<rest>.*)`,
    unused,
  ),
  phrase(
    'Removed `a`, which nothing used',
    CUE,
    pattern`(?<symbol>§)( ${DEFINITION})?(,? (which|that) ${NOTHING} ${USES}| \((${UNUSED}( anywhere)?|${NO_USES})\))(?<rest>.*)`,
    unused,
  ),
  phrase(
    'I found no callers of `a`',
    CUE,
    pattern`^(there (are|were) |(i |grep )?(found|shows) )?${NO_USES} (of|to|for) (?<symbol>§§)(?<rest>.*)`,
    unused,
  ),
  phrase(
    'I searched for `a` and found no callers',
    CUE,
    pattern`(grep|search)\w* for (?<symbol>§) and found ${NO_USES}(?<rest>.*)`,
    unused,
  ),
  phrase(
    'Deleted `a`: a search shows no usages',
    CUE,
    pattern`(grep|search|ripgrep)\w* (shows?|showed|finds|found|confirms|confirmed|turned up) ${NO_USES}(?<rest>$| anywhere| left)`,
    unused,
  ),
  phrase(
    'Removed `a` as it is no longer used',
    CUE,
    pattern`(?<symbol>§)( ${DEFINITION})? as it (is|was) ${UNUSED}(?<rest>.*)`,
    unused,
  ),
  phrase(
    'Removed `a` and `b`; neither is used',
    CUE,
    pattern`^(?<several>neither (is|was) ${USED}|(both|they) (are|were) ${UNUSED})(?<rest>.*)`,
    unused,
  ),
];
