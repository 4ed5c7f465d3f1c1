/** That tests were written, which says nothing of running them. */

import { part, pattern } from '../pattern.js';
import { ADD, BEEN, DOER } from './grammar.js';
import { phrase, type Read } from './phrase.js';

const TESTS = part`
  ((?!(no|for|to|the|in|of) |and (?!unit|integ|e2e))[\w/,-]+ ){0,4}?
  (tests?|specs?|regression cases?|test (cases?|coverage|suite|file))`;
const TESTED = part`
  ( (in §,? )?(for|covering|covers?|that covers?|to cover|of|around) (the |both )?(new )?(?<targets>§§))?`;
/** "A test helper" is no test. */
const ENDED = part`(?=$|[,:]| [\(✅]| (for|that|to|in|of|around|which|and|with|\w+ing)\b)`;

const PLACE = pattern`(tests?|specs?|cases?) (in|to) §`;
const COUNT = /\b(\d+) (?:new |more |unit |regression )*(?:tests|test cases|specs)\b/;

const added: Read = ({ targets }, { clause }) => {
  const count = Number(COUNT.exec(clause.words)?.[1]) || undefined;
  const within = clause.name(PLACE.exec(clause.words)?.[0]);
  return (targets ? clause.names(targets) : [undefined]).map((target) => ({
    type: 'testsAdded',
    target,
    count,
    within,
  }));
};

export const TESTS_ADDED = [
  phrase(
    'Added unit tests for `a`',
    'test|spec|case add|introduc|creat|implement|wrote|includes',
    pattern`${DOER}(${ADD}|includes) ${TESTS}${ENDED}${TESTED}`,
    added,
  ),
  phrase(
    'Tests were added',
    'test|spec|case added',
    pattern`^(✅ )?${TESTS} (${BEEN})?added(?! (in|by) )${TESTED}`,
    added,
  ),
  phrase('New tests cover `a`', 'new cover', pattern`^new ${TESTS}(?=( in §)? cover)${TESTED}`, added),
  phrase(
    'This is covered by a new test',
    'new covered|comes',
    pattern`(covered by|comes with) (a |\d+ )?new ${TESTS}`,
    added,
  ),
];
