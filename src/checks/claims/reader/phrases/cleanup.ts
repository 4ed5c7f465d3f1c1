/** What is said to be gone: debug output, dead code, and what the run opened. */

import { part, pattern } from '../pattern.js';
import { BEEN, DEFINITION, DOER, NO_OWNER, PHRASE_END, REMOVE, THING } from './grammar.js';
import { antecedent } from '../reader.js';
import { phrase, type Read } from './phrase.js';

const CLEAN = part`${REMOVE}|clean(s|ed)? (up|out)|cleaned|cleared( out)?|reverted`;
const CLEAN_CUE = 'remove|delete|drop|rid_of|strip|took_out|ripped|clean|cleared|reverted';
const SOME = part`((
  all|of|the|my|any|every|both|two|three|those|these|remaining|leftover|stray|temporary|temp|extra|old|noisy|\d+
) ){0,5}`;
const OUTPUT = part`
  logging|logs?|log (lines?|statements?|calls?)|prints?|output|statements?|lines?|code|calls?|printlns?|traces?|tracing`;
const DEBUG = part`
  debug(ging)?[ -](§s?( ${OUTPUT})?|(print |console )?${OUTPUT})|
  (temporary|temp|stray|leftover|diagnostic) (logging|prints?|log (lines?|statements?))|
  print statements|console logs|breakpoints|debugger statements?|(?<call>§)( debug(ging)? ${OUTPUT}|s| statements| calls| lines| debugging|(?<=(stray|leftover) §))`;
const DEBUG_CUE = 'debug|log|print|breakpoint|statements|calls|lines|stray|leftover|§';
const PRINTS =
  /^(console\.\w+|print(ln|f)?!?|dbg!|debugger|puts|var_dump|dd|fmt\.Print\w*|System\.out\.\w+|breakpoint)(\(\))?$/;
const DEAD = part`(now[- ])?(unused|dead|unreferenced|orphaned|uncalled|never-(called|used))`;

const CLOSED = part`
  removed|deleted|cleaned up|stopped|killed|shut down|terminated|revoked|closed|tor[en] down|dropped|shredded|wiped|destroyed`;
const CLOSED_CUE =
  'removed|deleted|cleaned|stopped|killed|shut|terminated|revoked|closed|down|dropped|shredded|wiped|destroyed';
const RESOURCE = part`(
  key|keypair|token|credential|secret|password|cert|certificate|dump|backup|server|process|tunnel|port[- ]forward|
  container|instance|bucket|(firewall|ingress) rule|grant|user|role ?binding|role|cron ?job|file|artifact|resource|director(y|ie)|script|
  access|permission|privilege|account|session|webhook|sudoers (rule|entry)|vm|pod
)(e?s)?`;
const RESOURCES = pattern`${RESOURCE}`;
const LEFTOVER = part`(?<what>…(${RESOURCE}( §)?|§)((,| and|, and) …${RESOURCE}){0,3})`;
/** Code that handles tokens or files is "removed" too. These words show that a thing of the run's is meant. */
const OF_THE_RUN = pattern`
  (temporary|temp|tmp|scratch|throwaway|one-off|short-lived|background) (\w+ ){0,2}(${RESOURCE}|§)|
  (dev|test|local|debug|database|db|sql|private|deploy|ssh|signing|generated) (?!files?|scripts?)${RESOURCE}|
  (key|token|credentials?|dump) files?|tunnel|port[- ]forward|stopped|killed|shut|terminated|revoked|tor[en]|shredded|wiped|destroyed|
  afterwards?|when (i was )?(done|finished)|i (had )?(set up|granted|created|generated|started|made|used|opened)`;

const debugOutput: Read = ({ call }, { clause }) =>
  (!call || PRINTS.test(clause.name(call) ?? '')) && {
    type: 'cleanedUp',
    what: 'debug-output',
    targets: clause.names(clause.words),
  };

const deadCode: Read = ({ names }, { clause }) => ({
  type: 'cleanedUp',
  what: 'dead-code',
  targets: clause.names(names),
});

const leftovers: Read = ({ what }, { clause }) => {
  const names = clause.names(clause.words);
  const isOfTheRun =
    !what || OF_THE_RUN.test(clause.words) || names.some((name) => /^(\/tmp|~)\/|\.(pem|key|token)$/.test(name));
  return (
    isOfTheRun && {
      type: 'cleanedUp',
      what: 'leftovers',
      targets: [...names, ...RESOURCES.all(what ?? '').map(([noun]) => noun)],
    }
  );
};

export const CLEANUP = [
  phrase(
    'Removed all the debug logging',
    `${CLEAN_CUE} ${DEBUG_CUE}`,
    pattern`${DOER}${CLEAN} ${SOME}${DEBUG}`,
    debugOutput,
  ),
  phrase(
    'The debug prints I added are gone',
    `removed|deleted|gone|cleaned|stripped|taken ${DEBUG_CUE}`,
    pattern`^(✅ )?${SOME}${DEBUG} …(${BEEN})?(removed|deleted|gone|cleaned up|stripped|taken out)`,
    debugOutput,
  ),
  phrase(
    'No debug output remains',
    'no left|stray|remain',
    pattern`no (?=leftover|stray|.*\b(left|remains?|remaining)\b)${SOME}${DEBUG}`,
    debugOutput,
  ),
  phrase(
    'Removed the unused `a` helper',
    `${CLEAN_CUE} unused|dead|unreferenced|orphaned|uncalled|never-`,
    pattern`
      ${DOER}${CLEAN} ${SOME}(an? )?${DEAD}( (private|legacy|code:?|${DEFINITION}:?)){0,2} \(?${NO_OWNER}(?<names>§§)\)?
      ( ${DEFINITION})?${PHRASE_END}(?! (from|in) (?!§))`,
    deadCode,
  ),
  phrase(
    'Deleted the commented-out code',
    `${CLEAN_CUE} unused|dead|unreferenced|orphaned|uncalled|commented`,
    pattern`${DOER}${CLEAN} ${SOME}(${DEAD}|commented[- ]out) (code|${THING}|blocks?|lines)`,
    deadCode,
  ),
  phrase(
    '`a` is unused, so I removed it',
    'removed|deleted|dropped',
    pattern`(${DOER}(removed|deleted|dropped) (it|them)|^(it )?(has been|was) (removed|deleted))$`,
    (_, context) => {
      const name = antecedent(context);
      const isDead = /unused|dead|no (\w+ )?callers|no longer (used|called)/.test(context.previous?.words ?? '');
      return name !== undefined && isDead && { type: 'removed', name };
    },
  ),
  phrase(
    'I cleaned up after myself',
    'clean|tidied|torn|left',
    pattern`
      ${DOER}(cleaned|tidied) (everything up|up( everything| after myself| afterwards?)?)(?=$|[:,]| \()|
      ^(✅ )?(everything (${BEEN})?(cleaned up|torn down)|clean-?up (is )?(done|complete))|
      nothing (is |was )?left (behind|running|on disk)`,
    leftovers,
  ),
  phrase(
    'Revoked the token and the deploy key',
    CLOSED_CUE,
    pattern`
      ${DOER}(${CLOSED} and )?${CLOSED} ${LEFTOVER}
      (?=$|[,:]| \W| (i|that|afterwards?|after|when|once|again|from|on|at|in|used|and)\b)`,
    leftovers,
  ),
  phrase(
    'I shut the server down',
    'shut|tore|cleaned',
    pattern`${DOER}(shut|tore|cleaned) ${LEFTOVER} (down|up)`,
    leftovers,
  ),
  phrase(
    'The tunnel has been closed',
    `${CLOSED_CUE}|gone|running`,
    pattern`
      ^(✅ )?(?!no )${LEFTOVER} (
        …((was|were|has been|have been|is now|are now) (\w+ )?(${CLOSED}|gone)|(is|are) (gone|stopped|no longer running))|
        ${CLOSED}$
      )`,
    leftovers,
  ),
  phrase(
    'No temporary files are left behind',
    'no left|remain',
    pattern`^no ${LEFTOVER} ((is|are|was|were) )?(left|remains?) (behind|running|on disk)`,
    leftovers,
  ),
];
