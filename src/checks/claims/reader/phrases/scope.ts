/** Which files the change is said to touch, or to leave alone. */

import { isPath } from '../../names.js';
import type { Proposition } from '../../types.js';
import { part, pattern } from '../pattern.js';
import { BOUND, EXCEPTION, IT_IS, START, THIS, TOUCHED } from './grammar.js';
import { type Context } from '../reader.js';
import { phrase, type Read } from './phrase.js';

const END = part`( (changes?|updates?|pr|fix|edits?|commit|patch|cleanup))?(?=$|[,:]| [\(—–✅-]| (with|and|that)\b)`;
const DOC = part`(the )?(docs?|documentation|comments?|docstrings?|readme|markdown|doc comments?|jsdoc)( files?)?`;
const DOCS = part`${DOC}((-? and |, |/| or )${DOC}){0,2}`;
const TESTS = part`(the )?(tests?|specs?)( (files?|code|suite))?`;
const TOUCH = part`touch(e[sd])?|change[sd]?|modif(y|ies|ied)|edit(s|ed)?|update[sd]?`;
const TARGETS = part`
  ((the|files?|code|in|under|inside) ){0,3}§§( (files?|folder|directory|package|module|function|method|class))?
  ( (and|plus) (its|their|the) (tests?|specs?|docs))?`;

const ONLY_CUE =
  'only|nothing|outside|limited|confined|restricted|scoped|isolated|contained|everything|changes_are|changes_live touch|change|modif|edit|update|limited|confined|restricted|scoped|isolated|contained';
const only = (what: string) => pattern`${START}(?<said>
  ((${THIS}|i|we|i have) )?(
    only ${TOUCH} ${what}|${TOUCH} (only|nothing but|nothing outside( of)?) ${what}|${TOUCH} ${what} only
  )|
  (only|(nothing|no files?|no code) outside( of)?) ${what} ${TOUCHED}|
  (${THIS}|changes|everything|scope) (is|are|was|were|stays?) (\w+ly )?
    (limited|confined|restricted|scoped|isolated|contained) (to|within|in) ${what}|
  the only (files?|things?|code) (i |that |this pr )?(touched|changed|modified|touches) (is|are|was|were) ${what}|
  everything (outside( of)?|but) ${what} (is|was) (untouched|unchanged)|
  ${what} (is|are|was|were) the only files? (that |i )?${TOUCHED}|
  ${TOUCH} ${what} and nothing else|
  (no changes outside( of)?|(all (the )?changes (are|live)|the only changes? (is|are)) (in|to|under|inside)) ${what}
)${BOUND}`;

/** "- `a.py`: a typo, comments only" and "`a` writes, but only updates `b`" are about one part, not the change. */
function isAboutAPart({ sentence: { form, lead }, previous, clause }: Context): boolean {
  if (/^(this|the) (pr|change)/.test(clause.words)) return false;
  if (clause.isOfOthers) return true;
  const isAfterName =
    previous !== undefined && previous.names(form === 'paragraph' ? previous.words[0] : previous.words).length > 0;
  return isAfterName || lead.includes('`') || form === 'row';
}

const whole =
  (proposition: Proposition): Read =>
  (_, context) =>
    !isAboutAPart(context) && !EXCEPTION.test(context.clause.words) && proposition;

const untouched: Read = ({ said }, { clause }) =>
  !EXCEPTION.test(clause.words) &&
  !clause.isOfOthers &&
  clause.names(said).map((name) => ({ type: 'untouched', name }));

const ONE_EDIT = pattern`^(i |this )?${TOUCH} §§$`;

const onlyThose: Read = (_, { previous }) =>
  previous &&
  ONE_EDIT.test(previous.words) &&
  previous.names(previous.words).every(isPath) && { type: 'onlyTouches', targets: previous.names(previous.words) };

export const SCOPE = [
  phrase(
    'This is a docs-only change',
    'only doc|comment|readme|markdown',
    pattern`${IT_IS}${DOCS}( changes?| updates?)?[- ]only${END}`,
    whole({ type: 'docsOnly' }),
  ),
  phrase(
    'Purely documentation',
    'pure|just|only doc|comment|readme|markdown',
    pattern`${START}(${THIS} is )?(purely|just|only|pure) (a )?${DOCS}${END}`,
    whole({ type: 'docsOnly' }),
  ),
  phrase(
    'Just a README tweak',
    'just|only doc|comment|readme|markdown',
    pattern`${START}(just|only) an? ${DOCS} (tweak|fix|update|change)${BOUND}`,
    whole({ type: 'docsOnly' }),
  ),
  phrase(
    'Only comments were changed',
    `${ONLY_CUE} doc|comment|readme|markdown`,
    only(DOCS),
    whole({ type: 'docsOnly' }),
  ),
  phrase(
    'Test-only',
    'only test|spec',
    pattern`${IT_IS}${TESTS}( changes?)?[- ]only${END}`,
    whole({ type: 'testsOnly' }),
  ),
  phrase(
    'This only adds tests',
    'just|only adds',
    pattern`${START}(${THIS} )?((just|only) adds ${TESTS}|adds ${TESTS} only)(${BOUND}| for )`,
    whole({ type: 'testsOnly', orConfig: true }),
  ),
  phrase('This only touches tests', `${ONLY_CUE} test|spec`, only(TESTS), whole({ type: 'testsOnly' })),
  phrase(
    'No production code was changed',
    'code|file no|untouched|unchanged touch|change|modif|edit|update',
    pattern`${START}(
      (there (are|were) )?no ((production|source|runtime|application|non-test) (code|files?)|code) (changes|${TOUCHED})|
      (no changes to|(${THIS} |i )?(does|did) not ${TOUCH}) (any )?(production|source|application|non-test) code|
      (the )?production code (is|was) (untouched|unchanged)
    )${BOUND}(?!.*\b(mov|renam|format))`,
    whole({ type: 'testsOnly', orConfig: true }),
  ),
  phrase(
    'I did not change any tests',
    'test|spec no|untouched|unmodified touch|change|modif|edit',
    pattern`${START}(
      ((${THIS}|i|we) )?(does|did) not (touch|change|modify|edit) (any|the) (existing )?${TESTS}|
      no (existing )?${TESTS} ((was|were) )?(touched|changed|modified|edited)|(the )?existing tests (are|were) (untouched|unmodified)
    )$`,
    whole({ type: 'testsUntouched' }),
  ),
  phrase('Changes are limited to `a/`', `${ONLY_CUE} §`, only(TARGETS), (groups, context) =>
    whole({ type: 'onlyTouches', targets: context.clause.names(groups.said) })(groups, context),
  ),
  phrase(
    'I did not touch `a.py`',
    '§ no touch|modif|edit|changes',
    pattern`
      ${START}(((${THIS}|i|we) )?(does|did|do|have) not (touch|modify|edit|touched|modified)|no changes (were made )?(to|in|under))
      \s(anything (in|under) )?(?<said>${TARGETS})(${BOUND}| or the lock ?file$)`,
    untouched,
  ),
  phrase(
    'Nothing under `a/` was modified',
    '§ no touched|changed|modified|edited|updated',
    pattern`${START}(nothing|no files?) (?=in |under )(?<said>${TARGETS}) ${TOUCHED}${BOUND}`,
    untouched,
  ),
  phrase(
    '`a.py` is untouched',
    '§ touched|modified',
    pattern`${START}(?<said>${TARGETS}) (is|are|was|were|remains?) (left )?(untouched|not (touched|modified))${BOUND}`,
    untouched,
  ),
  // A function that is "unchanged" may only behave as it did.
  phrase(
    '`a.json` is unchanged',
    '§ unchanged',
    pattern`${START}(?<said>§§) (is|are|was|were|remains?) unchanged$`,
    (groups, context) => context.clause.names(groups.said).every(isPath) && untouched(groups, context),
  ),
  phrase(
    'Updated `a.md`; no other files were changed',
    'no other|else',
    pattern`^(no other files?|nothing else) ${TOUCHED}$`,
    onlyThose,
  ),
];
