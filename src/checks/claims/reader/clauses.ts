import { maskCode } from '../../../record/prose/foreign.js';
import { expand, part, pattern } from './pattern.js';
import { Wording } from './wording.js';

export interface Clause extends Wording {
  /** Offsets in the sentence. */
  start: number;
  end: number;
  /** How it hangs on the clause before: as more of the same, as its reason or result, or not at all. */
  link: 'and' | 'reason' | 'none';
  /** It goes on from a clause about something else, as in "the build loops though no code changed". */
  isOfOthers: boolean;
}

const BREAK = /;\s+|,?(?<!\s)\s+(?:(?<!(?:nothing|nobody|no one)\s{1,9})but|although|though|whereas|however,?)\s+/;
const REASON =
  /,?(?<!\s)\s+\(?(?:because|since|given that|now that)\s+|,\s+(?:as|which means|meaning|hence|therefore|making|so(?! far| that))\s+|(?<!\s)\s+so\s+(?=(?:I|we|no|there|it['’]s|it is)\b)/;
/** These join words as well as clauses. */
const AND =
  /,?(?<!\s)\s+(?:and|then)\s+(?:then\s+)?|,\s+(?:with\s+(?=no\b))?|(?<!\s)\s+with\s+(?=no\s+(?:new|api|public|break|code))|(?<!\s)\s+(?:[—–]|--?)\s+|—/;
const JOINT = new RegExp(`(?<none>${BREAK.source})|(?<reason>${REASON.source})|(?<and>${AND.source})`, 'gi');

const CHANGE_VERB = part`
  (add|remov|delet|dropp?|renam|updat|mov|replac|introduc|clean|stopp?|revok|kill|migrat|switch|refactor|fix)(e|e?s|ed)?|
  wrote|shut|tore|kept|left`;
const STATE_VERB = part`
  (is|are|was|were|has|have|had|does|do|did|will|can|could|should|would)(n['’]t)?|
  (need|remain|stay|run|call|use|report|show|find|work|return|reject|accept|handle|require)s?|
  pass(es|ed|ing)?|fail(s|ed|ing)?|succeed(s|ed)?|touch(es|ed)|compiles|builds|goes|ran|found|came|comes|
  green|already|now|unchanged|untouched|[a-z]{3,}ed`;
const CONTRACTED = part`['’](s|ve|ll|re)\b`;
const HAS_VERB = new RegExp(expand(part`\b(${CHANGE_VERB}|${STATE_VERB}|no|only$)\b|${CONTRACTED}`), 'i');
/** A clause of its own starts with a verb of change, with "no", or with a short subject and its verb. */
const STARTS_CLAUSE = new RegExp(
  expand(part`^(
    (also\s+)?(${CHANGE_VERB}|no|was|were|has|have|is|only)\b|\w+${CONTRACTED}|
    (?!(the|its|their|an?)\s+\w+ed\b|which|that|includ|with|in\b|\d+\s+(fail|skip|pass|err))((?!which\b)[^\s,\(;]+\s+){1,6}?${STATE_VERB}\b
  )`),
  'i',
);

const OF_THE_CHANGE = pattern`^(i|we|no|it is|this is)|(this|the) (pr|change|commit|patch)|^(\S+ ){0,2}${CHANGE_VERB}|only`;

/** Splits a sentence where a new claim may begin. "Lint and tests pass" stays whole. */
export function splitClauses(sentence: string): Clause[] {
  const masked = maskCode(sentence).replace(/"[^"]*"/g, (quoted) => 'x'.repeat(quoted.length));
  const clauses: Clause[] = [];
  let [start, link, goesOn] = [0, 'none' as Clause['link'], false];
  const close = (end: number) => {
    const wording = new Wording(sentence.slice(start, end));
    const isOfOthers = goesOn && !/^(this|i|we)\b/.test(wording.words) && !OF_THE_CHANGE.test(clauses[0]!.words);
    clauses.push(Object.assign(wording, { start, end, link, isOfOthers }));
  };
  for (const { 0: joint, index, groups = {} } of masked.matchAll(JOINT)) {
    const [left, right] = [masked.slice(start, index), masked.slice(index + joint.length)];
    const inBrackets = left.lastIndexOf('(') > left.lastIndexOf(')');
    if (inBrackets || (groups.and && !(HAS_VERB.test(left) && STARTS_CLAUSE.test(right)))) continue;
    close(index);
    start = index + joint.length;
    goesOn = /though|whereas|but|and|with/i.test(joint);
    link = groups.none || /[—–-]/.test(joint) ? 'none' : groups.and ? 'and' : 'reason';
  }
  close(sentence.length);
  return clauses;
}
