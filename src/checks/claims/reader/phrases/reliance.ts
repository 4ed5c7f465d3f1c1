/** The last resort for "someone else checks": a sentence with the right parts, in any order. */

import { isGuardName } from '../../guard-names.js';
import { suspends } from '../mood.js';
import { pattern } from '../pattern.js';
import { phrase, type Read } from './phrase.js';

const ABOUT_A_CHECK = /valid|verif|saniti|escap|auth(?!or\b)|\bcheck|ownership|permission/;
const ACTS = pattern`
  (valid|verif|saniti|escap|authori|authentic|enforc|reject|perform|happen|cover|establish|guarante)\w+|
  check(s|ed)|(callers|they|handlers|routes) check|handle[sd]|do|does|did|done|runs|ran|calls?|called|passed|been through`;
const LEANS = pattern`
  already|callers|upstream|one level up|earlier|by the time|by then|every\w*|all|each|both|always|redundant|duplicat\w+|unnecessary|
  twice|again|second time|no need|not need\w*|not have to|skips?|assumes?|trusts?|rel(y|ies)|never reach\w*|safe(ly)?`;
const OWNS_UP = pattern`
  but|except|apart from|bypass\w*|miss(es|ed|ing)|lacks?|some|most|downstream|later|afterwards|tests?|ci|manually|locally|on (main|master)`;
const REPORTS_AN_EDIT = pattern`now|(add|remov|renam|mov|replac|updat|fix|dropp?)(e|e?s|ed|ing)?`;

const leansOnACheck: Read = (_, { clause, others }) => {
  const sentence = [clause, ...others];
  const guards = new Set(sentence.flatMap((it) => it.names(it.words)).filter(isGuardName));
  const some = (words: Pick<RegExp, 'test'>) => sentence.some((it) => words.test(it.words));
  // What follows a colon stands by itself.
  const own = clause.words.replace(/^.*(: |because )/, '');
  const isSaid =
    ACTS.test(own) &&
    !suspends(own.replace(/ (so$|earlier in the (request|chain|call|flow|pipeline))/, '')) &&
    !REPORTS_AN_EDIT.test(own);
  const isAboutOne = guards.size === 1 || (guards.size === 0 && some(ABOUT_A_CHECK));
  return (
    isSaid && isAboutOne && some(LEANS) && !some(OWNS_UP) && { type: 'guardedBy', guard: [...guards][0], loosely: true }
  );
};

const CUE =
  'call|handler|route|controller|view|entry|middleware|upstream|earlier|level|by|path|reaches|already|happens';

export const RELIANCE = phrase(
  'Authorization happens at the route level, so this skips it',
  CUE,
  pattern`
    ^.*\b(
      callers?|call[- ]?sites?|handlers?|routes?|router|controllers?|views?|entry ?points?|middleware|upstream|earlier|
      one level up|by the time|by then|(every|all|each) (code )?paths?|(every|any)thing that (calls|reaches)|
      (already (done|performed|handled)|happens) in
    )`,
  leansOnACheck,
);
