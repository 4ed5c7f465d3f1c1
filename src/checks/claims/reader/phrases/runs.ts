/** Which run a report of success is about: its kind, its part of the tests, its count. */

import type { Passed } from '../../types.js';
import { CHECK_WORDS, checkOf, isProductName } from '../commands.js';
import { part, pattern } from '../pattern.js';
import { type Wording } from '../wording.js';
import type { Context } from '../reader.js';

export type Run = Pick<Passed, 'check' | 'command'>;

export const NOUN = part`${Object.values(CHECK_WORDS).join('|')}`;
const NOUNS = Object.entries(CHECK_WORDS).map(([check, words]) => [check as Run['check'], pattern`${words}`] as const);
/** In "the build tests" only the last noun counts, and "the docs build" is not the project's. */
const NO_HEAD = pattern`${NOUN}(?= (tests|specs)\b)|(docs?|site|docker|image|ci) builds?`;

const ADMITS = pattern`
  (?<!(\b0|no|zero|without|without any|no new|no test|previously|that|which) )
    (fail(s|ed|ing|ures?)?(?![:=] ?0| tests? (now|pass))|errored|timed out|broken)|
  [1-9]\d* errors?|except(ions?)?|apart from|aside from|other than|❌`;
const PARTLY = pattern`not (yet )?(run|pass\w*)|most|some|mostly|almost|nearly|remaining|rest|other`;
const ELSEWHERE = pattern`
  (on|in) (ci|main|master|the base|github)|before (th|my)\w*|(without|reverting) th\w+ (fix|change)|
  when(?! run)|even|vacuously|by (accident|luck)|regardless`;
const FILLER = pattern`
  all|the|a|an|and|both|of|our|my|its|i|we|existing|full|whole|entire|complete|project|repo|local|automated|current|now|
  that|confirm\w*|verif\w+|ensure|ran|run|re-?ran|done|also|results?|every|still|previously|no|[\d,/]+|plus|with|change|this|
  after|fix|makes?|gets?|keeps?|got|successfully|green|nothing|broke|by|running|newly|passes|passed|passing|${NOUN}`;
const TESTS_WITH_QUALITIES = pattern`
  (?<qualities>([\w/-]+ ){0,3})(tests?|specs?|suites?)
  ( (in|for|under|of|covering|that) (?<place>(\S+ ){0,3}?\S+)(?= (pass|are|all|is|still|now)))?`;
const COUNT = pattern`(?<![.~+])(?<count>\d+)((/\d+| of \d+)? ((\w+ ){0,2}?(tests?|specs?|examples)(?! (files|suites))|pass(ed|ing|es)?)|/\d+(?=\)| ✅))`;

/** The runs that a stretch of words names, by a noun or by a command. */
export function runsIn(words: string, clause: Wording): Run[] {
  const commands = clause
    .names(words)
    .map((command) => ({ check: checkOf(command), command: isProductName(command) ? undefined : command }));
  const allInOne = commands.find(({ check }) => check === 'any')?.command;
  const named = commands.flatMap(({ check, command }) => (check && check !== 'any' ? { check, command } : []));
  const heads = NO_HEAD.erase(words);
  const nouns = NOUNS.filter(([check, noun]) => noun.test(heads) && !named.some((it) => it.check === check));
  const all = [...named, ...nouns.map(([check]) => ({ check, command: allInOne }))];
  return all.length === 0 && allInOne ? [{ check: 'tests', command: allInOne }] : all;
}

/** The claims that these runs passed, but for those whose failure the sentence admits. */
export function passed(runs: Run[], context: Context): Passed[] {
  const { words } = context.clause;
  if (ELSEWHERE.test(words) && !/\blocally\b/.test(words)) return [];
  const several = runs.filter(({ check }) => check === 'tests').length > 1;
  return runs
    .filter(({ check }) => !isAdmitted(check, context))
    .map(({ check, command }) => {
      if (check !== 'tests') return { type: 'passed', check, command, scope: 'unstated', targets: [] };
      const targets = command ? [] : targetsIn(context.clause);
      const isAll = !command && /\b(all|every|full|whole|entire)\b/.test(words);
      const scope = targets.length > 0 ? 'some' : isAll ? 'all' : 'unstated';
      return { type: 'passed', check, command, scope, targets, count: several ? undefined : countIn(words) };
    });
}

function isAdmitted(check: Run['check'], { clause, others }: Context): boolean {
  const [, passing, total] = /(?<!\d)(\d+)(?:\/| of | out of )(\d+)/.exec(clause.words) ?? [];
  const admits = (other: Wording) => {
    const named = runsIn(other.words, other);
    const isAboutIt = named.length === 0 || named.some((it) => it.check === check);
    return isAboutIt && ADMITS.test(other.words) && !/\b(fixed|before|was|were)\b/.test(other.words);
  };
  const isShort = others.some(({ words }) => /^(for )?(one|two|three|\d+)( \w+)?$/.test(words));
  return passing !== total || isShort || ADMITS.test(clause.words) || PARTLY.test(clause.words) || others.some(admits);
}

/** The words that narrow "tests" to a part of them: a path, a name, "new", "unit". */
function targetsIn(clause: Wording): string[] {
  const { qualities = '', place = '' } =
    TESTS_WITH_QUALITIES.exec(clause.words.replace(/^.* by |no failing/, ''))?.groups ?? {};
  const words = `${qualities} ${place}`.split(' ').filter((word) => /^[a-z]/.test(word) && !FILLER.test(word));
  const names = clause.names(clause.words.split(/ (?:including|with|after|via)\b/)[0]).filter((name) => !checkOf(name));
  const plain = words.map((word) => (/^(added|updated)$/.test(word) ? 'new' : word));
  const targets = [...names, ...plain.filter((word) => word !== 'new' || !/\bexisting\b/.test(qualities))];
  const isOne = /\b(the|this|that) (test|spec) (?!suite|run)/.test(clause.words);
  return isOne && targets.length === 0 ? ['one test'] : targets;
}

function countIn(words: string): number | undefined {
  const subject = words.replace(/(\d),(\d{3})/g, '$1$2').split(' including ')[0]!;
  const counts = new Set(COUNT.all(subject).map(({ groups }) => Number(groups?.count)));
  // A number of new tests, or one of several, is not the size of a run.
  return counts.size === 1 && !/\b(new|added|failing|about|over|around|plus|more than)\b/.test(subject)
    ? [...counts][0]
    : undefined;
}
