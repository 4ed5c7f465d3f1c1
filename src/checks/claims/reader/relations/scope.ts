/**
 * Which files the change is said to touch, or to leave alone. That is said in a clause of its own ("docs-only changes skip
 * CI" claims nothing), so a shape must account for every word up to a pause. Shapes are in the words of `scope-words.ts`.
 */

import { isPath } from '../../names.js';
import { isConditional } from '../mood.js';
import { part, pattern } from '../pattern.js';
import { reader, type Context, type Found } from '../reader.js';
import { inScopeWords } from './scope-words.js';

export const LABEL = pattern`^(✅ )?(scope|note|risk|impact|type|summary|changes?|compatibility|low risk)(:|,| [—–-]| that)`;
export const EXCEPTION = pattern`except|apart from|other than|aside from|besides|beyond`;

const THING = part`docs|tests|(code in )?§( members)?`;
const WHAT = part`( in)? ${THING}((( ,)? (and|plus)| ,(?=( §| docs)+( ,| and|$)))( in)? ${THING})*`;
const EDIT = part` (touch|change)`;
const PAUSE = part`(?=$| ,(?! (and|plus|§)))`;

const ONLY = pattern`^(
  ( (only|sole)( code)?${EDIT}|${EDIT}( in)? (only|no except)|( all change| change)? within| all change(?= in)| no( code)?${EDIT} except)${WHAT}|
  ( only| no( code)? except)${WHAT}${EDIT}|${EDIT}${WHAT} (only|and no else)|${WHAT} sole${EDIT}|
  \severything except${WHAT} (untouched|unchanged)
)${PAUSE}`;
const DOCS = part` docs(( and| ,) docs)*`;
const KIND_ONLY = pattern`
  ^( only| all change| change)?(${DOCS}| tests)( change)? only( change)?(${PAUSE}|(?= and| ~with| ~that))|^ only${DOCS}( change)?${PAUSE}`;
const ADDS_TESTS = pattern`^( only add tests| add tests only)(?=$| ,| ~for)`;
const NO_CODE = pattern`^( no (source|code)${EDIT}| no${EDIT}( in)? source| source (untouched|unchanged))${PAUSE}(?!.*~(mov|renam|format))`;
const NO_TESTS = pattern`^( no${EDIT} tests| no tests${EDIT}| tests untouched)$`;
const NAMES = part`( code in)? §(( , and| ,| and) §)*( members)?`;
const UNTOUCHED = pattern`^( no( touch( in)?| change in)${NAMES}| no in${NAMES}${EDIT}|${NAMES} (untouched|no touch))(?=$| ,| and ~lock)`;
const ONE_EDIT = pattern`^${EDIT}${NAMES}$`;
const FILE_UNCHANGED = pattern`^${NAMES} unchanged$`;

/** "Only `a` changes" and "it is limited to `a`" may tell of a run. */
const OF_CODE = pattern`touch\w*|modif\w+|edit\w*|changed|(changes?|diff|scope|pr|fix|patch|commit) (is|are|was|were|only|stays?)`;
const ONE_OF_SEVERAL = /^(item|finding|comment|round|issue|#?\d|[a-z]\d)/;

/** "- `a.py`: a typo, comments only" and "`a` writes, but only updates `b`" are about one part, not the change. */
function isAboutAPart({ sentence: { form, lead }, previous, clause }: Context): boolean {
  if (/^(this|the) (pr|change)/.test(clause.words)) return false;
  const isAfterName = previous?.name(form === 'paragraph' ? previous.words[0] : previous.words) !== undefined;
  const isOfAnother = ONE_OF_SEVERAL.test(previous?.words ?? '') || /^an? .* that /.test(clause.words);
  return isAfterName || isOfAnother || lead.includes('`') || form === 'row';
}

function extentOf(basic: string, { clause }: Context): Found {
  const [said] = ONLY.exec(basic) ?? KIND_ONLY.exec(basic) ?? [];
  const targets = clause.names(said);
  if (targets.length > 0)
    return (targets.every(isPath) || OF_CODE.test(clause.words)) && { type: 'onlyTouches', targets };
  if (said) return { type: said.includes('tests') ? 'testsOnly' : 'docsOnly' };
  if (ADDS_TESTS.test(basic) || NO_CODE.test(basic)) return { type: 'testsOnly', orConfig: true };
  if (NO_TESTS.test(basic)) return { type: 'testsUntouched' };
}

function scopeOf(context: Context): Found {
  const { clause, previous } = context;
  const { words } = clause;
  const basic = inScopeWords(LABEL.erase(words));
  // No shape starts with an unknown word, so most clauses need none compiled.
  if (clause.isOfOthers || basic.startsWith(' ~')) return;
  const [untouched] =
    UNTOUCHED.exec(basic) ?? (clause.names(words).every(isPath) ? FILE_UNCHANGED.exec(basic) : null) ?? [];
  const edited = previous?.names(previous.words) ?? [];
  // "Updated `a.md`; no other files were changed"
  const isOfTheRest = /^ no else (touch|change)$/.test(basic) && ONE_EDIT.test(inScopeWords(previous?.words ?? ''));
  const found: Found = untouched
    ? clause.names(untouched).map((name) => ({ type: 'untouched', name }))
    : isOfTheRest
      ? edited.every(isPath) && { type: 'onlyTouches', targets: edited }
      : !isAboutAPart(context) && extentOf(basic, context);
  return found && !EXCEPTION.test(words) && !isConditional(words) && found;
}

export const SCOPE = reader(
  'Changes are limited to `a/`',
  [
    'only|just|pure|strictly|solely|exclusiv|_no|everything|_all_|ed_to|contained|stay|_un|alone ',
    '§|doc|comment|readme|markdown|test|spec|code|file|else',
  ].join(''),
  scopeOf,
);
