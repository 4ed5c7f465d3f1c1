/** That the dependencies or the public API stay as they were. */

import { part, pattern } from '../pattern.js';
import { BOUND, EXCEPTION, IT_IS, START, THIS, TOUCHED } from './grammar.js';
import { implying, phrase, type Read } from './phrase.js';

const NO = part`
  no|zero|without( adding| introducing)?( any)?|
  not (add|introduce|require|need|pull in|bring in|make|contain|include)( any| an?)?`;
const DEPENDENCIES = part`
  ((external|third-party|runtime|production|npm|python|go) ){0,2}(dependenc(y|ies)|deps|packages|libraries|crates|gems)`;
const API = part`(
  (public|exported|external)(-facing)? (§ )?(apis?|interfaces?|(function |method )?signatures?|surface|functions|methods|symbols)|
  api
)( surface)?`;
const SAME = part`
  ((is|are|remains?|stays?|was|were|has|have|been|left|all|completely|entirely|exactly|fully|does|did) ){0,3}
  (unchanged|untouched|the same|identical|unaffected|intact|preserved|not (been )?(change[sd]?|affected|touched|modified))`;
const OWNER = pattern`§'s|§ (keeps|retains|still)|(api|interface|signatures?) of (the )?§§|§ (public )?(api|interface|signature)`;

const noNewDependencies: Read = (_, { clause: { words } }) =>
  !EXCEPTION.test(words) &&
  !/ for the \w+ (part|side|half)\b|\b(graph|tree|transitive)\b/.test(words) && {
    type: 'noNewDependencies',
    runtimeOnly: /runtime|production/.test(words),
  };

const apiUnchanged: Read = (_, { clause, previous }) => {
  const { words } = clause;
  if (EXCEPTION.test(words) || /\b(http|rest|wire|json|graphql|cli|other|otherwise)\b/.test(words)) return;
  const isOfEarlier = /^(its|their|the signature)/.test(words);
  const of =
    isOfEarlier && !OWNER.test(words) ? (previous?.names(previous.words) ?? []) : clause.names(OWNER.exec(words)?.[0]);
  if (isOfEarlier && of.length === 0) return;
  return { type: 'apiUnchanged', of, loosely: !/public|exported|signature/.test(words) };
};

export const DEPENDENCIES_KEPT = [
  phrase(
    'No new runtime dependencies',
    'dependenc|deps|packages|libraries|crates|gems new|additional|extra|added',
    pattern`${NO} (new|additional|extra|added) ${DEPENDENCIES}(?! (on|between|cycle))`,
    noNewDependencies,
  ),
  phrase(
    'No dependencies were added',
    'dependenc|deps|packages|libraries|crates|gems no',
    pattern`no ${DEPENDENCIES} ((was|were|is|are|have been|has been) )?(added|introduced|changes|changed)`,
    noNewDependencies,
  ),
  phrase(
    'This adds no dependencies',
    'dependenc|deps|packages|libraries|crates|gems add|introduc',
    pattern`((adds?|added|introduces?) no|(not (add|introduce)|without (adding|introducing))( any| a)?) ${DEPENDENCIES}`,
    noNewDependencies,
  ),
  phrase(
    'Dependencies: none added',
    'dependenc no',
    pattern`^((new|added) dependencies|dependencies added|dependency changes):? none( added)?$|^dependencies: (none added|no changes?)$`,
    noNewDependencies,
  ),
  phrase(
    'I avoided adding a dependency',
    'dependenc|deps|packages|libraries|crates|gems add',
    pattern`^(i|we) (avoided adding|did not (have|need) to add) (any|an?)( new)? ${DEPENDENCIES}`,
    noNewDependencies,
  ),
  phrase(
    'Dependencies are unchanged',
    'dependenc',
    pattern`^(the )?(dependencies|dependency list) ${SAME}|only (uses )?existing dependencies`,
    noNewDependencies,
  ),
];

export const API_KEPT = [
  phrase(
    'There are no changes to the public API',
    'api|public|exported|external change|modification|impact',
    pattern`${NO} (breaking )?(changes?|modifications?|impact) ((were |was )?made )?(to|in|on) (the |any |our )?${API}`,
    apiUnchanged,
  ),
  phrase(
    'No behaviour or API changes',
    'api|public|exported|external no|zero|without',
    pattern`${NO} (breaking |\w+ or )?${API}( or \w+)? (changes?|breaks?|${TOUCHED})`,
    apiUnchanged,
  ),
  phrase(
    'Nothing in the public API changes',
    'api|public|exported|external nothing',
    pattern`nothing (in|about) the ${API} (has |is |was )?change[sd]`,
    apiUnchanged,
  ),
  phrase(
    'The public API stays the same',
    'api|public|exported|external unchanged|untouched|unaffected|same|identical|intact|preserved|not',
    pattern`${API}( of §)?:? ${SAME}`,
    apiUnchanged,
  ),
  phrase(
    'This does not affect the public interface',
    'api|public|exported|external not|without',
    pattern`(not (change|alter|affect|touch|break|modify)|without (changing|altering|affecting|touching|breaking)) (the |any |our )?${API}`,
    apiUnchanged,
  ),
  phrase(
    "`a`'s signature is unchanged",
    'signature',
    pattern`(§'s|the|its|all|function|method) signatures? (of § )?${SAME}`,
    apiUnchanged,
  ),
  phrase(
    '`a` keeps the same signature',
    'signature|none',
    pattern`(§|(public|exported) \w+) (keeps?|retains?|still has) (its|their|the same) signatures?|^(public )?api changes:? none$`,
    apiUnchanged,
  ),
  implying(
    'No breaking changes',
    'breaking|compatible',
    pattern`
      ${START}(there are |${THIS} (has|introduces|contains) )?no breaking changes?${BOUND}|^breaking changes?:? (none|no)$|
      ${IT_IS}((fully|100%|remains|stays) )?backwards?[- ]compatible( change)?${BOUND}`,
    () => ({ type: 'apiUnchanged', of: [], loosely: true }),
  ),
];
