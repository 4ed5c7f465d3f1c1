/** That the dependencies or the public API stay as they were. Shapes are in the words of `scope-words.ts`. */

import { isReal } from '../mood.js';
import { part, pattern, type Pattern } from '../pattern.js';
import { reader, type Context, type Found } from '../reader.js';
import { inScopeWords } from './scope-words.js';
import { EXCEPTION, LABEL } from './scope.js';

/** Such a claim may hang on another, as in "split the parser without changing the API". It starts at one of these. */
const HEAD = pattern`
  no|not|none|nothing|zero|without|avoided|only|adds?|added|introduces?|public|exported|external|api|§|
  (the|its|all|function|method)(?= signatures?)|^\w+`;

const EDIT = part` (touch|change|affect)`;
/** In "the signature the same way" and "the API (same data source)", something else is the same. */
const NO_NOUN = part`(?! ~(?!(as|for|with|after|across|throughout|through|via|by|from|so|since|because|while|but|too)( |$))[a-z])`;
const SAME = part`( ,)? (untouched|unchanged|same${NO_NOUN}|no${EDIT})`;
const DEPS = part`( public)? deps`;
const API = part` public( §)?( api| members| signature)+| api( members)?`;

const DEPENDENCIES_KEPT = pattern`^(
  (( no( add( in)?| need)?| add( in)? no) new| no( need)?( in)? add( in)?| add( in)? no)${DEPS}|
  \sno${DEPS} (add|change)| deps${SAME}|( new| add)? deps( add| change)? , no( add| change)?$(?<!^ deps , no)
)`;
const API_KEPT = pattern`^(
  \sno( add| need)?( breaking)?${EDIT}( in)?${API}|
  \sno( breaking| ~\S+ and| in)?${API}( and \S+)?${EDIT}|
  (${API}|( §| members)? signature)( in §)?${SAME}|
  ( §| public members) keeps( same)? signature|${API} change , no$
)`;
const COMPATIBLE = pattern`^( no( add)? breaking change| add no breaking change| breaking change , no$|( ~100 ~%)? ~backwards?(-| ~)compatible( change)?)(?=$| ,)`;
const OWNER = pattern`§'s|§ (keeps|retains|still)|(api|interface|signatures?) of (the )?§§|§§ (public )?(api|interface|signature)s?`;

function says(shape: Pattern, { clause: { words }, sentence }: Context): boolean {
  const head = HEAD.all(words).find(({ index }) => shape.test(inScopeWords(words.slice(index))));
  return head !== undefined && isReal(words, head.index, sentence) && !EXCEPTION.test(words);
}

function noNewDependencies(context: Context): Found {
  const { words } = context.clause;
  const isOfAPart =
    / for the \w+ (part|side|half)\b|\b(graph|tree|transitive)\b|dependenc(y|ies) (on|between|cycle)/.test(words);
  const runtimeOnly = /runtime|production/.test(words);
  return !isOfAPart && says(DEPENDENCIES_KEPT, context) && { type: 'noNewDependencies', runtimeOnly };
}

function apiUnchanged(context: Context): Found {
  const { clause, previous } = context;
  const { words } = clause;
  if (/\b(http|rest|wire|json|graphql|cli|other|otherwise)\b/.test(words) || !says(API_KEPT, context)) return;
  const [owner] = OWNER.exec(words) ?? [];
  const isOfEarlier = /^(its|their|(the )?signature)/.test(words);
  const of = isOfEarlier && !owner ? (previous?.names(previous.words) ?? []) : clause.names(owner);
  const loosely = !/public|exported|signature/.test(words);
  return !(isOfEarlier && of.length === 0) && { type: 'apiUnchanged', of, loosely };
}

export const NO_NEW_DEPENDENCIES = reader(
  'No new runtime dependencies',
  'dependenc|deps|packages|libraries|crates|gems|requirements _no|zero|without|avoided|only|_un|same',
  noNewDependencies,
);

export const API_UNCHANGED = reader(
  'The public API stays the same',
  'api|public|exported|external|signature _no|zero|without|_un|same|identical|intact|preserved|alone|_as_|keep|retain|still',
  apiUnchanged,
);

export const NO_BREAKING_CHANGES = {
  ...reader(
    'No breaking changes',
    'breaking|compatible',
    ({ clause }) =>
      COMPATIBLE.test(inScopeWords(LABEL.erase(clause.words))) && { type: 'apiUnchanged', of: [], loosely: true },
  ),
  implied: true,
};
