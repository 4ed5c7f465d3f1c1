/** That tests, lint, types or the build passed. */

import { checkOf } from '../commands.js';
import { part, pattern } from '../pattern.js';
import { type Context } from '../reader.js';
import { implying, phrase, type Read } from './phrase.js';
import { NOUN, passed, runsIn, type Run } from './runs.js';

const LINK = part`((
  is|are|was|were|has|have|been|all|both|still|now|also|again|continues? to|comes? back|came back|remains?|stays?|
  runs?|ran|went|go(es)?|turn(s|ed)?|(comes?|came) out|back to|executed|
  (run|executed|unaffected|unchanged)( locally| again| (with|via|using|under|in) \S+)? and|completed?s?|finished|fully|currently|\d+(/\d+| of \d+)?|tests?|[—–→✅-]|->
) ){0,5}`;
/** "Passes `--no-pager`" and "pass a context" have an object. A result has none. */
const NO_OBJECT = part`(?=$|[,:;\)]| [\(\d—–✅]| -(?!-?\w)| (
  and|with|without|locally|on|in|for|after|again|now|too|as|under|cleanly|successfully|unchanged|unmodified|here|
  including|when run|across|against|via|using|at|both|consistently|reliably|fine|
  inside|through (docker|make|tox|§)|from a (clean|fresh)|end to end|before and after|overall|throughout|by default(?! (?!and|with|on|in)\w)
)\b)`;
const PASS = part`(
  pass(es|ed|ing)?|green|succeed(s|ed)?|successful(ly)?|success|clean(ly)?|ok|(?<=everything )looks good|happy|satisfied|go(es)? through|(?<=(build|§) )(works|completes)|exit(s|ed)( with)?( code| status)? 0|
  (without|with no|with zero) (any )?(errors?|failures?|issues?|warnings?)
)${NO_OBJECT}`;
const SUBJECTS = part`((${NOUN}|§)(,|,? and|,? &| \+|/) ?(\w+ ){0,3}?){0,5}(${NOUN}|§)`;
const WHERE = part`
  ( (checks?|step|results?|status|files?))?( (in|for|under|of|from|on|covering|across|that|with) (\S+ ){0,3}?\S+?)?
  ( \([^\(\)]*\))?(,? including …\S+,|, (all of )?which)?`;
const RESULTS_HEADING =
  /^\W*(testing|tests?|tests? (run|results?)|validation|verification|checks|how (it was|was (it|this)) tested)\W*$/i;
const NAMES_A_TEST = /^(test_|Test[A-Z])|[._](test|spec)\.|(^|\/)tests?[/_]/;

const ranBefore = ({ previous }: Context) =>
  previous && /\b(ran|reran|run|executed|added|verified|tested)\b/.test(previous.words)
    ? runsIn(previous.words, previous)
    : [];

const allNamed: Read = (_, context) => passed(runsIn(context.clause.words, context.clause), context);

const just =
  (check: Run['check']): Read =>
  (_, context) =>
    !/\b(docs?|site|image) build/.test(context.clause.words) &&
    passed([runsIn(context.clause.words, context.clause).find((it) => it.check === check) ?? { check }], context);

/** The runs before the verb, with a command that follows it or that the clause before says was run. */
const subjects: Read = ({ before = '' }, context) => {
  const { clause, others } = context;
  if (/\bpassed$/.test(clause.words) && context.sentence.text.includes('passed because') && others.length > 0) return;
  const lead = /\b(docs?|site|docker|image|ci) $/.exec(clause.words.split(before)[0]!)?.[0] ?? '';
  const commands = [...clause.words].filter((slot) => !before.includes(slot) && checkOf(clause.name(slot) ?? ''));
  const named = runsIn(`${lead}${before}`, clause);
  const withCommands = runsIn(`${lead}${before} ${commands.join(' ')}`, clause);
  // The command of "the build succeeds with `mvn test`" is the same run, and no second one.
  const runs = named.length === 1 && commands.length === 1 ? withCommands.slice(0, 1) : withCommands;
  if (named.length === 0) return NAMES_A_TEST.test(clause.name(before) ?? '') && passed([{ check: 'tests' }], context);
  const ran = ranBefore(context);
  return passed(
    runs.map((it) => (it.command ? it : (ran.find(({ check }) => check === it.check) ?? it))),
    context,
  );
};

/** "They pass" and a bare count take their subject from the words before. */
const pronoun: Read = (_, context) => {
  const { clause, previous, sentence } = context;
  const own = runsIn(clause.words, clause);
  const isCount =
    /\d (pass|example)/.test(clause.words) &&
    (/\d failed|failures|^\W*\d/.test(clause.words) || RESULTS_HEADING.test(sentence.section));
  const runs =
    [own, ranBefore(context)].find(({ length }) => length > 0) ?? (isCount ? [{ check: 'tests' as const }] : []);
  const areNew = /\badded\b/.test(own.length > 0 ? clause.words : (previous?.words ?? ''));
  return passed(runs, context).map((it) =>
    areNew ? { ...it, scope: 'some', targets: ['new'], count: undefined } : it,
  );
};

/** Under "Testing" a bare command means that it passed, as it does anywhere after a tick. */
const bare: Read = ({ ran, remark = '' }, context) => {
  const { sentence, clause } = context;
  if (sentence.form === 'heading' || !/^$|^ \((\d|all|pass|ok|succe|green|clean)/.test(remark)) return;
  const isMarked = clause.words.includes('✅');
  const isListed =
    !ran && sentence.form === 'bullet' && [sentence.section, sentence.lead].some((it) => RESULTS_HEADING.test(it));
  // A ticked "Tests" may as well say that some were written.
  const counts = ({ command }: Run) =>
    isMarked || (sentence.box === 'ticked' && (command ?? ran)) || (isListed && command);
  return passed(runsIn(clause.words, clause).filter(counts), context);
};

export const PASSED = [
  phrase(
    'Lint and the tests in `a/` all pass',
    'pass|green|succe|clean|_ok|looks_good|happy|satisfied|through|completes|works|exit|without|with_no|with_zero',
    // The look-ahead takes the list whole, so that a failed match does not retry its parts.
    pattern`(?=(?<before>${SUBJECTS}))\k<before>${WHERE}:? ${LINK}\(?${PASS}`,
    subjects,
  ),
  phrase(
    'It passes all tests',
    'passes|passed|passing',
    pattern`pass(es|ed|ing) (all |the |\d+ |existing |full ){0,4}${NOUN}${NO_OBJECT}`,
    allNamed,
  ),
  phrase(
    'All checks pass (lint, tests)',
    'checks|everything',
    pattern`(all checks|everything) ${LINK}${PASS}(?= \(|: )`,
    allNamed,
  ),
  phrase(
    'ESLint reports 0 problems',
    'errors|failures|issues|offenses|problems|warnings|violations|complaints|nothing|report|show',
    pattern`
      (${NOUN}|§)(:| [—–-]| report(s|ed)| show(s|ed)| finds| found| has| with) \(?(\d+ \w+, )?(
        (no|0|zero) (errors|failures|issues|offenses|problems|warnings|violations|complaints)|
        (?<=(reports|reported|shows|showed|finds|found) )(nothing$|ok${NO_OBJECT}|\d+ pass(ed|ing)$)
      )|^no complaints from (the )?${NOUN}$`,
    allNamed,
  ),
  phrase(
    'I ran the suite and everything passes',
    '0_failures|pass|green|succe|clean|_ok|looks_good|happy|works|exit|without|with_no|with_zero',
    pattern`(^(✅ )?(results?: )?|[\(,] ?|(?<=: )|[—–-] | and )(
      (they|it|everything|all|both|all of them|(?=(is|are|was|were) (all |still |now )?(passing|green|successful|clean)$)|(every|all) (package|crate|module)s?|which|all \d+|\d+(/\d+)?) ?${LINK}${PASS}|
      \d+ (examples|tests|runs), (\d+ assertions, )?0 failures
    )`,
    pronoun,
  ),
  phrase(
    'Verified with `cargo test`',
    '§ tested|verified|validated',
    pattern`^(i )?(tested|verified|validated) (locally )?(with|via|using|by running) §§$`,
    allNamed,
  ),
  phrase(
    'No existing tests broke',
    'tests fail|broke|break',
    pattern`
      ^(none of the|no) (existing )?tests (fail(ed)?|are failing|broke|were broken)$|
      ^(this|it|the change) (does|did) not break (any |the )?(existing )?tests$`,
    (_, { clause }) => ({
      type: 'passed',
      check: 'tests',
      scope: 'unstated',
      targets: [],
      ifRun: /br[eo]/.test(clause.words),
    }),
  ),
  phrase(
    'Successfully ran the suite',
    'successfully|green|regressions|broke',
    pattern`
      ^(i )?(successfully ran|got a green run of) …(${NOUN}|§)$|^(i )?ran …(${NOUN}|§) with no regressions|
      ^(i )?(confirmed|verified) (that )?nothing broke by running §$`,
    allNamed,
  ),
  phrase('The whole suite was run, no failures', 'no failures', pattern`^(with )?no failures$`, pronoun),
  phrase('Tests: 24/24', ': /', pattern`^${NOUN}: \d+/\d+$`, allNamed),
  implying(
    'Everything passes',
    'checks|everything pass|green',
    pattern`^(✅ )?(everything|all( the)? checks) ${LINK}(pass(es|ed|ing)?|green)( locally| now)?$`,
    () =>
      (['tests', 'lint', 'types', 'build'] as const).map((check) => ({
        type: 'passed',
        check,
        scope: 'unstated',
        targets: [],
        ifRun: true,
      })),
  ),
];

/** These may stand beside another result in one clause. */
export const NO_ERRORS = [
  phrase(
    'It builds without errors',
    'build|built|compil',
    pattern`
      (builds|built|compiles|compiled|(?<=(crates|packages|projects|targets) )(build|compile)) (and \w+ )?(fine|${PASS})|
      ^(the )?(project|code|it|everything|app|crate|package|solution|workspace|module|library) (still |now )?
        (builds|compiles)( (with|under) (gcc|clang|msvc)( and \w+)?)?$|
      no (build|compil\w+) errors${NO_OBJECT}`,
    just('build'),
  ),
  phrase(
    'No type errors',
    'type|tsc|mypy check|errors',
    pattern`type-?checks($| fine)|^types check( out)?$|no (type|typescript|tsc|mypy) errors( remain| left)?${NO_OBJECT}`,
    just('types'),
  ),
  phrase(
    'No lint warnings',
    'lint|clippy|ruff no|clean',
    pattern`(^|is )(lint|clippy)-clean$|no (lint\w*|eslint|clippy|ruff) (errors|warnings|issues|violations)${NO_OBJECT}`,
    just('lint'),
  ),
  phrase('No test failures', 'test fail', pattern`(no|zero) (test failures|failing tests)${NO_OBJECT}`, just('tests')),
];

export const BARE = phrase(
  '✅ `npm run lint`',
  `§|✅|ran|run`,
  pattern`
      ^(✅ )?((i )?(?<ran>ran|run) )?(the |all |full |unit ){0,3}(§§|${NOUN}(: §)?)( locally)?
      (:?( \d+/\d+)? ✅)?(?<remark> \([^\(\)]*\))?$`,
  bare,
);
