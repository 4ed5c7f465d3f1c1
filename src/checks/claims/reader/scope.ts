/** What the change is said to leave alone. */

import type { Phrase } from './reading.js';
import { pattern } from './wording.js';

/** Scope is claimed of the whole change: "docs-only changes skip CI" claims none. */
const THIS = String.raw`(?:this|it|(?:this|the|my|all|these) (?:pr|changes?|commit|patch|diff|fix|update|edits?|refactor(?:ing)?|pull request))`;
const START = String.raw`^(?:✅ )?(?:[\w ]{1,20}(?::| [—–-]) |low risk, |note that )?`;
const IT_IS = String.raw`${START}(?:(?:${THIS}|changes) (?:is|are|was|contains|has|makes) )?(?:(?:a|an|purely|strictly|just|small|pure) ){0,3}`;
const END = String.raw`(?: (?:changes?|updates?|pr|fix|edits?|commit|patch|cleanup))?(?=$|[,:]| [(—–✅-]| (?:with|and|that)\b)`;
const DOCS = String.raw`(?:the )?(?:docs?|documentation|comments?|docstrings?|readme|markdown|doc comments?|jsdoc)(?: files?)?`;
const ALL_DOCS = String.raw`${DOCS}(?:(?:-? and |, |/| or )${DOCS}){0,2}`;
const TESTS = String.raw`(?:the )?(?:tests?|specs?)(?: (?:files?|code|suite))?`;
const TOUCH = String.raw`(?:touch(?:e[sd])?|change[sd]?|modif(?:y|ies|ied)|edit(?:s|ed)?|update[sd]?)`;
const TOUCHED = String.raw`(?:(?:is|are|was|were|has|have|been) ){0,2}(?:touched|changed|modified|edited|updated)`;
const TARGETS = String.raw`(?:(?:the|files?|code|in|under|inside) ){0,3}(?<targets>§§)(?: (?:files?|folder|directory|package|module|function|method|class))?(?: (?:and|plus) (?:its|their|the) (?:tests?|specs?|docs))?`;
const BOUND = String.raw`(?=$|[,:]| [(—–-]| (?:in this|here|at all|by this))`;

const only = (what: string) => pattern`
  ${START}(?:(?:${THIS}|i|we|i have) )?(?:only ${TOUCH} ${what}|${TOUCH} (?:only|nothing but|nothing outside(?: of)?) ${what}|${TOUCH} ${what} only)${BOUND}|
  ${START}(?:only|nothing outside(?: of)?|no (?:files?|code) outside(?: of)?) ${what} ${TOUCHED}${BOUND}|
  ${START}(?:${THIS}|changes|everything|scope) (?:is|are|was|were|stays?) (?:\w+ly )?(?:limited|confined|restricted|scoped|isolated|contained) (?:to|within|in) ${what}${BOUND}|
  ${START}(?:the only (?:files?|things?|code) (?:i |that |this pr )?(?:touched|changed|modified|touches) (?:is|are|was|were)|no changes outside(?: of)?|(?:all changes are|the only changes? (?:is|are)) (?:in|to|under|inside)) ${what}${BOUND}`;

const NO = String.raw`(?:no|zero|without(?: any| adding(?: any)?| introducing(?: any)?)?|not (?:add|introduce|require|need|pull in|bring in|make|contain|include)(?: any| an?)?)`;
const DEPENDENCIES = String.raw`(?:dependenc(?:y|ies)|deps|packages|libraries|crates|gems)`;
const KIND = String.raw`(?:(?:new|additional|extra|external|third-party|runtime|production|npm|python|go|added) )`;
const API = String.raw`(?:(?:public|exported|external)(?:-facing)? (?:apis?|interfaces?|(?:function |method )?signatures?|surface|functions|methods|symbols)|api)(?: surface)?`;
const SAME = String.raw`(?:(?:is|are|remains?|stays?|was|were|has|have|been|left|all|completely|entirely|exactly|fully) ){0,3}(?:unchanged|untouched|the same|identical|unaffected|intact|preserved|not (?:been )?(?:change[sd]?|affected|touched|modified))`;
const EXCEPTION = pattern`except|apart from|other than|aside from|besides|beyond`;

const noNewDependencies: Phrase['read'] = (_, { clause: { words } }) =>
  !EXCEPTION.test(words) && { type: 'noNewDependencies', runtimeOnly: /runtime|production/.test(words) };

const apiUnchanged: Phrase['read'] = (_, { clause }) =>
  !EXCEPTION.test(clause.words) &&
  !/\b(http|rest|wire|json|graphql|cli)\b/.test(clause.words) && {
    type: 'apiUnchanged',
    of: clause.names(clause.words),
    loosely: !/public|exported|signature/.test(clause.words),
  };

// A pattern may name a group once only, and `only` repeats its argument.
const ANY_TARGETS = TARGETS.replace('?<targets>', '?:');

export const SCOPE: Phrase[] = [
  { pattern: pattern`${IT_IS}${ALL_DOCS}(?: changes?| updates?)?[- ]only${END}`, read: () => ({ type: 'docsOnly' }) },
  {
    pattern: pattern`${START}(?:${THIS} is )?(?:purely|just|only|pure) (?:a )?${ALL_DOCS}${END}`,
    read: () => ({ type: 'docsOnly' }),
  },
  { pattern: only(ALL_DOCS), read: () => ({ type: 'docsOnly' }) },
  { pattern: pattern`${IT_IS}${TESTS}(?: changes?)?[- ]only${END}`, read: () => ({ type: 'testsOnly' }) },
  { pattern: only(TESTS), read: () => ({ type: 'testsOnly' }) },
  {
    pattern: pattern`
      ${START}(?:there (?:are|were) )?no (?:(?:production|source|runtime|application|non-test) (?:code|files?)|code) (?:changes|${TOUCHED})${BOUND}|
      ${START}(?:no changes to|(?:${THIS} |i )?(?:does|did) not ${TOUCH}) (?:any )?(?:production|source|application) code${BOUND}|
      ${START}(?:the )?production code (?:is|was) (?:untouched|unchanged)${BOUND}`,
    read: () => ({ type: 'testsOnly', orConfig: true }),
  },
  {
    pattern: only(ANY_TARGETS),
    read: (_, { clause }) => ({
      type: 'onlyTouches',
      targets: clause.names(clause.words.replace(/[(:—–].*/, (rest) => (/^:/.test(rest) ? rest : ''))),
    }),
  },
  {
    pattern: pattern`${NO} (?:${KIND}{1,3}${DEPENDENCIES}(?! (?:on|between|cycle))|${KIND}{0,2}${DEPENDENCIES} (?:(?:was|were|is|are|have been|has been) )?(?:added|introduced|changes|changed))`,
    read: noNewDependencies,
  },
  {
    pattern: pattern`(?:adds?|introduces?|added) no ${DEPENDENCIES}|(?:not (?:add|introduce)|without (?:adding|introducing)) (?:any |a )?${DEPENDENCIES}`,
    read: noNewDependencies,
  },
  {
    pattern: pattern`^(?:the )?(?:dependencies|dependency list) ${SAME}|^new dependencies:? none`,
    read: noNewDependencies,
  },
  {
    pattern: pattern`
      ${NO} (?:breaking )?(?:changes?|modifications?|impact) (?:(?:were |was )?made )?(?:to|in|on) (?:the |any |our )?${API}|
      ${NO} (?:breaking )?${API}(?: or \w+)? (?:changes?|breaks?|${TOUCHED})|
      ${NO} \w+ or ${API} changes?|
      ${API}(?: of §)?:? ${SAME}|
      not (?:change|alter|affect|touch|break|modify) (?:the |any |our )?${API}|
      (?:keeps?|keeping|kept|leaves?|leaving|left) the ${API} ${SAME}|
      (?:§'s|the|its|all|function|method) signatures? (?:of § )?${SAME}`,
    read: apiUnchanged,
  },
  {
    pattern: pattern`${START}(?:there are |${THIS} (?:has|introduces|contains) )?no breaking changes?${BOUND}|^breaking changes?:? (?:none|no)$|${IT_IS}(?:(?:fully|100%|remains|stays) )?backwards?[- ]compatible${END}`,
    read: () => ({ type: 'apiUnchanged', of: [], loosely: true }),
    implied: true,
  },
  {
    pattern: pattern`${START}(?:(?:(?:${THIS}|i|we) )?(?:does|did|do|have) not (?:touch|modify|edit|touched|modified)|no changes (?:were made )?(?:to|in|under)) (?:anything (?:in|under) )?${TARGETS}${BOUND}`,
    read: ({ targets }, { clause }) =>
      !EXCEPTION.test(clause.words) && clause.names(targets).map((name) => ({ type: 'untouched', name })),
  },
  {
    pattern: pattern`${START}${TARGETS} (?:is|are|was|were|remains?) (?:left )?(?:untouched|not (?:touched|modified))${BOUND}`,
    read: ({ targets }, { clause }) =>
      !EXCEPTION.test(clause.words) && clause.names(targets).map((name) => ({ type: 'untouched', name })),
  },
];
