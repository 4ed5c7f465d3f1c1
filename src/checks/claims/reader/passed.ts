/** That tests, lint, types or the build passed. */

import type { Passed } from '../types.js';
import { CHECK_WORDS, checkOf } from './commands.js';
import type { Context, Phrase } from './reading.js';
import { pattern, type Wording } from './wording.js';

type Check = Passed['check'];

const NOUNS = Object.entries(CHECK_WORDS).map(([check, words]) => [check as Check, pattern`${words}`] as const);
const NOUN = `(?:${Object.values(CHECK_WORDS).join('|')})`;
const LINK = String.raw`(?:(?:is|are|was|were|has|have|been|all|both|still|now|also|again|continues? to|comes? back|came back|remains?|stays?|runs?|ran|run and|completed?s?|finished|fully|currently|\d+(?:/\d+| of \d+)?|tests?|[—–→✅-]|->) ){0,5}`;
/** "Passes `--no-pager`" and "pass a context" have an object. A result has none. */
const NO_OBJECT = String.raw`(?=$|[,:;)]| [(\d—–✅-]| (?:and|with|without|locally|on|in|for|after|again|now|too|as|under|cleanly|successfully|unchanged|unmodified|here|including|across|against|via|using|at|both|consistently|reliably|fine)\b)`;
const PASS = String.raw`(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful(?:ly)?|success|clean(?:ly)?|(?<=build )works|ok|happy|(?:without|with no|with zero) (?:any )?(?:errors?|failures?|issues?|warnings?))${NO_OBJECT}`;
const WHERE = String.raw`(?: (?:checks?|step|results?|status|files?))?(?: (?:in|for|under|of|from|on|covering|across|that) (?:\S+ ){0,3}?\S+?)?(?: \([^()]*\))?(?:,? including …\S+,)?`;

const ADMITS = pattern`
  (?<!(?:0|no|zero|without|without any|no new|no test|previously|that|which) )(?:fail(?:s|ed|ing|ures?)?(?![:=] ?0)|errored|timed out|broken|red)|[1-9]\d* errors?|
  except|apart from|aside from|other than|not (?:yet )?(?:run|pass\w*)|❌|most|some|mostly|almost|nearly|remaining|rest|other`;
const ELSEWHERE = pattern`(?:on|in) (?:ci|main|master|the base|github)|before (?:th|my)\w*|(?:without|reverting) th\w+ (?:fix|change)|when|even|vacuously|by (?:accident|luck)|regardless`;
const RESULTS_HEADING =
  /^\W*(testing|tests?|tests? (run|results?)|validation|verification|checks|how (it was|was (it|this)) tested)\W*$/i;
const FILLER = pattern`
  all|the|a|an|and|both|of|our|my|its|i|we|existing|full|whole|entire|complete|project|repo|local|automated|current|now|that|
  confirm\w*|verif\w+|ensure|ran|run|re-?ran|done|also|result|results|every|still|no|failing|[\d,/]+|plus|with|change|this|after|${NOUN}`;

/** The checks that a stretch of words names, by a noun or by a command. */
function checksIn(part: string, clause: Wording): Pick<Passed, 'check' | 'command'>[] {
  const commands = clause.names(part).flatMap((command) => {
    const check = checkOf(command);
    return check ? [{ check, command }] : [];
  });
  const allInOne = commands.find(({ check }) => check === 'any')?.command;
  const named = commands.filter((it): it is { check: Check; command: string } => it.check !== 'any');
  // In "the build tests" and "the type tests" only the last noun counts.
  const heads = part.replace(new RegExp(`\\b${NOUN} (?=(?:tests|specs|build)\\b)`, 'g'), '');
  const nouns = NOUNS.filter(([check, noun]) => noun.test(heads) && !named.some((it) => it.check === check));
  const all = [...named, ...nouns.map(([check]) => ({ check, command: allInOne }))];
  return all.length === 0 && allInOne ? [{ check: 'tests', command: allInOne }] : all;
}

/** The words that narrow "tests" to a part of them: a path, a name, "new", "unit". */
function targetsIn({ clause }: Context): string[] {
  const [, qualities = '', place = ''] =
    /((?:[\w/-]+ ){0,3})(?:tests?|specs?|suites?)\b(?: (?:in|for|under|of|covering|that) ((?:\S+ ){0,3}?\S+)(?= (?:pass|are|all|is|still|now)))?/.exec(
      clause.words,
    ) ?? [];
  const words = `${qualities} ${place}`.split(' ').filter((word) => /^[a-z]/.test(word) && !FILLER.test(word));
  const subject = clause.words.split(/ (?:including|with|after)\b/)[0];
  const names = clause.names(subject).filter((name) => !checkOf(name));
  const besideExisting = /\bexisting\b/.test(qualities) ? words.filter((word) => word !== 'new') : words;
  return [...names, ...besideExisting];
}

function countIn({ clause: { words } }: Context): number | undefined {
  const plain = words.replace(/(\d),(\d{3})/g, '$1$2');
  const counts = [
    ...plain.matchAll(
      /(?<![\w.~+-])(\d+)(?:\/\d+| of \d+)? (?:(?:\w+ ){0,2}?(?:tests?|specs?|examples)\b(?! (?:files|suites))|pass(?:ed|ing|es)?\b)|\((\d+)\/\d+\)/g,
    ),
  ];
  // A number of new tests, or one of several, is not the size of a run.
  if (counts.length !== 1 || /\b(new|added|about|over|around|plus|more than)\b/.test(plain)) return;
  return Number(counts[0]![1] ?? counts[0]![2]);
}

function admitted(check: Check, { clause, others }: Context): boolean {
  const isAbout = (other: Wording) => {
    const named = checksIn(other.words, other);
    return named.length === 0 || named.some((it) => it.check === check);
  };
  const [, passed, total] = /(\d+)(?:\/| of | out of )(\d+)/.exec(clause.words) ?? [];
  const admits = (other: Wording) =>
    /fail|except|❌|broken/.test(other.words) &&
    ADMITS.test(other.words) &&
    !/\b(fixed|before|was|were)\b/.test(other.words);
  return passed !== total || ADMITS.test(clause.words) || others.some((other) => admits(other) && isAbout(other));
}

function passed(checks: Pick<Passed, 'check' | 'command'>[], context: Context): Passed[] {
  const { words } = context.clause;
  if (ELSEWHERE.test(words) && !/\blocally\b/.test(words)) return [];
  const several = checks.filter(({ check }) => check === 'tests').length > 1;
  return checks
    .filter(({ check }) => !admitted(check, context))
    .map(({ check, command }) => {
      if (check !== 'tests') return { type: 'passed', check, command, scope: 'unstated', targets: [] };
      const targets = command ? [] : targetsIn(context);
      const isAll = !command && /\b(all|every|full|whole|entire)\b/.test(words);
      const scope = targets.length > 0 ? 'some' : isAll ? 'all' : 'unstated';
      return { type: 'passed', check, command, scope, targets, count: several ? undefined : countIn(context) };
    });
}

const ranBefore = ({ previous }: Context) =>
  previous && /\b(ran|reran|run|added)\b/.test(previous.words) ? checksIn(previous.words, previous) : [];

const named: Phrase['read'] = (_, context) => passed(checksIn(context.clause.words, context.clause), context);
const just =
  (check: Check): Phrase['read'] =>
  (_, context) =>
    passed([checksIn(context.clause.words, context.clause).find((it) => it.check === check) ?? { check }], context);

/** The subject is what stands before the verb, and a command in brackets after it. */
const subject: Phrase['read'] = ({ before = '', after = '' }, context) => {
  const { clause } = context;
  const commands = [...after].filter((slot) => checkOf(clause.name(slot) ?? '')).join(' ');
  const checks = checksIn(`${before} ${commands}`, clause);
  const namesTest =
    checks.length === 0 && /^(test_|Test[A-Z])|[._](test|spec)\.|(^|\/)tests?[/_]/.test(clause.name(before) ?? '');
  // "Ran `pytest tests/unit` and all tests passed" is about that run.
  const ran = ranBefore(context);
  const placed = checks.map((it) => (it.command ? it : (ran.find(({ check }) => check === it.check) ?? it)));
  return passed(namesTest ? [{ check: 'tests' }] : placed, context);
};

export const PASSED: Phrase[] = [
  {
    pattern: pattern`(?=(?<before>(?:(?:${NOUN}|§)(?:,|,? and|,? &| \+|/) ?(?:\w+ ){0,3}?){0,5}(?:${NOUN}|§)))\k<before>${WHERE}:? ${LINK}\(?(?:${PASS}|✅)(?<after>.*)`,
    read: subject,
  },
  {
    pattern: pattern`(?:pass(?:es|ed)|passing) (?:all |the |\d+ |existing |full ){0,4}${NOUN}${NO_OBJECT}`,
    read: named,
  },
  {
    pattern: pattern`(?:builds|built|compiles|compiled|(?<=(?:crates|packages|projects|targets) )(?:build|compile)) (?:and \w+ )?(?:fine|${PASS})|^(?:the )?(?:project|code|it|everything|app|crate|package) (?:still |now )?(?:builds|compiles)$`,
    read: just('build'),
  },
  { pattern: pattern`(?:all checks|everything) ${LINK}${PASS}(?= \(|: )`, read: named },
  { pattern: pattern`type-?checks(?:$| fine)|no (?:type|typescript|tsc|mypy) errors${NO_OBJECT}`, read: just('types') },
  {
    pattern: pattern`no (?:lint\w*|eslint|clippy|ruff) (?:errors|warnings|issues|violations)${NO_OBJECT}`,
    read: just('lint'),
  },
  { pattern: pattern`no (?:build|compil\w+) errors${NO_OBJECT}`, read: just('build') },
  { pattern: pattern`no (?:test failures|failing tests)${NO_OBJECT}`, read: just('tests') },
  {
    pattern: pattern`(?:${NOUN}|§)(?::| [—–-]| reports| shows| finds| found| with) (?:\d+ \w+, )?(?:no|0|zero) (?:errors|failures|issues|offenses|problems|warnings)`,
    read: named,
  },
  {
    // "Ran the tests and they pass", "41 passed, 0 failed".
    pattern: pattern`(?:^(?:✅ )?(?:results?: )?|[:(,] ?|[—–-] | and )(?:(?:they|it|everything|all|both|all of them|which|all \d+|\d+(?:/\d+)?) ${LINK}${PASS}|\d+ (?:examples|tests|runs), (?:\d+ assertions, )?0 failures)`,
    read: (_, context) => {
      const { clause, previous, sentence } = context;
      const own = checksIn(clause.words, clause);
      const earlier = ranBefore(context);
      const counted =
        /\d (pass|example)/.test(clause.words) &&
        (/\d failed|failures|^\W*\d/.test(clause.words) || RESULTS_HEADING.test(sentence.section));
      const checks = [own, earlier].find(({ length }) => length > 0) ?? (counted ? [{ check: 'tests' as const }] : []);
      const added = /\badded\b/.test(`${own.length > 0 ? clause.words : previous?.words}`);
      return passed(checks, context).map((it) =>
        added ? { ...it, scope: 'some', targets: ['new'], count: undefined } : it,
      );
    },
  },
  {
    pattern: pattern`^(?:i )?(?:tested|verified|validated) (?:locally )?(?:with|via|using|by running) §§$`,
    read: named,
  },
  {
    // Under "Testing" a bare command means that it passed, as it does anywhere after a tick.
    pattern: pattern`^(?:✅ )?(?:(?:i )?(?<ran>ran|run) )?(?:the |all |full |unit ){0,3}(?:§§|${NOUN}(?:: §)?)(?: locally)?(?: \([^()]*\))?$`,
    read: ({ ran }, context) => {
      const { sentence, clause } = context;
      const listed =
        !ran && sentence.form === 'bullet' && [sentence.section, sentence.lead].some((it) => RESULTS_HEADING.test(it));
      const checks = checksIn(clause.words, clause);
      const marked = clause.words.startsWith('✅') || sentence.box === 'ticked';
      const commands = checks.filter(({ command }) => command);
      const remarked = /\((?!\d|all|pass|ok|succe|green|clean)/.test(clause.words);
      // A ticked "Tests" may as well say that some were written.
      return (
        !remarked &&
        passed(
          marked && (ran || sentence.box !== 'ticked') && sentence.form !== 'heading'
            ? checks
            : marked || listed
              ? commands
              : [],
          context,
        )
      );
    },
  },
];
