/** What is said to be gone: debug output, dead code, and what the run opened. */

import { BEEN, DEFINITION, DOER, PHRASE_END, REMOVE } from './change.js';
import { antecedent, type Phrase } from './reading.js';
import { pattern } from './wording.js';

const CLEAN = String.raw`(?:${REMOVE}|clean(?:s|ed)? (?:up|out)|cleaned|cleared(?: out)?|reverted)`;
const GONE = String.raw`(?:${BEEN})?(?:removed|deleted|gone|cleaned up|stripped|taken out)`;
const SOME = String.raw`(?:(?:all|of|the|my|any|every|both|two|three|those|these|remaining|leftover|stray|temporary|temp|extra|old|noisy|\d+) ){0,5}`;
const OUTPUT = String.raw`(?:logging|logs?|log (?:lines?|statements?|calls?)|prints?|output|statements?|lines?|code|calls?|printlns?|traces?|tracing|messages?)`;
const DEBUG = String.raw`(?:debug(?:ging)?[ -](?:§s?(?: ${OUTPUT})?|(?:print |console )?${OUTPUT})|(?:temporary|temp|stray|leftover|diagnostic) (?:logging|prints?|log (?:lines?|statements?))|print statements|console logs|breakpoints|debugger statements?|(?<call>§)(?:s| statements| calls| lines| debugging))`;
const PRINTS =
  /^(console\.\w+|print(ln|f)?!?|dbg!|debugger|puts|var_dump|dd|fmt\.Print\w*|System\.out\.\w+|breakpoint)(\(\))?$/;

const DEAD = String.raw`(?:now[- ])?(?:unused|dead|unreferenced|orphaned|uncalled)`;

const CLOSED = String.raw`(?:removed|deleted|cleaned up|stopped|killed|shut down|terminated|revoked|closed|torn down|tore down|dropped|shredded|wiped|destroyed)`;
const RESOURCE = String.raw`(?:keys?|keypair|tokens?|credentials?|secrets?|passwords?|cert(?:ificate)?s?|dumps?|backups?|servers?|process(?:es)?|tunnels?|port[- ]forwards?|containers?|instances?|buckets?|(?:firewall|ingress) rules?|grants?|users?|roles?|cron ?jobs?|files?|artifacts?|resources|director(?:y|ies)|scripts?)`;
const OWN = String.raw`(?:temporary|temp|tmp|scratch|throwaway|one-off|short-lived|background|dev|test|local|debug)`;
const LEFTOVER = String.raw`(?<what>…(?:${RESOURCE}|§)(?:(?:,| and|, and) …${RESOURCE}){0,3})`;
/** Code that handles tokens or files is "removed" too. These words show that a thing of the run's is meant. */
const OF_THE_RUN = pattern`${OWN}|stopped|killed|shut|terminated|revoked|tor[en]|shredded|wiped|destroyed|afterwards?|when (i was )?(done|finished)|i (had )?(created|generated|started|made|used|opened)|tunnel|dump|(private|deploy|ssh|signing) key|(key|token|credentials?) file`;

const debugOutput: Phrase['read'] = ({ call }, { clause }) =>
  (!call || PRINTS.test(clause.name(call) ?? '')) && {
    type: 'cleanedUp',
    what: 'debug-output',
    targets: clause.names(clause.words),
  };

const leftovers: Phrase['read'] = ({ what = '' }, { clause }) => {
  const names = clause.names(clause.words);
  if (!OF_THE_RUN.test(clause.words) && !names.some((name) => /^[/~]|\.(pem|key|token)$/.test(name))) return;
  const nouns = what.match(new RegExp(`\\b${RESOURCE}\\b`, 'g')) ?? [];
  return { type: 'cleanedUp', what: 'leftovers', targets: [...names, ...nouns] };
};

export const CLEANUP: Phrase[] = [
  { pattern: pattern`${DOER}${CLEAN} ${SOME}${DEBUG}`, read: debugOutput },
  { pattern: pattern`^(?:✅ )?${SOME}${DEBUG} …${GONE}`, read: debugOutput },
  { pattern: pattern`no ${SOME}${DEBUG} (?:(?:is|are|was|were) )?(?:left|remains?|remaining)`, read: debugOutput },
  { pattern: pattern`^no (?:leftover|stray|remaining) ${DEBUG}`, read: debugOutput },
  {
    pattern: pattern`${DOER}${CLEAN} ${SOME}(?:an? )?${DEAD}(?: (?:private|legacy|code:?|${DEFINITION}:?)){0,2} \(?(?<names>§§)\)?(?: ${DEFINITION})?${PHRASE_END}`,
    read: ({ names }, { clause }) => ({ type: 'cleanedUp', what: 'dead-code', targets: clause.names(names) }),
  },
  {
    pattern: pattern`${DOER}${CLEAN} ${SOME}(?:${DEAD}|commented[- ]out) (?:code|${DEFINITION}|blocks?|lines)`,
    read: () => ({ type: 'cleanedUp', what: 'dead-code', targets: [] }),
  },
  {
    pattern: pattern`(?:${DOER}(?:removed|deleted|dropped) (?:it|them)|^(?:it )?(?:has been|was) (?:removed|deleted))$`,
    read: (_, context) => {
      const name = antecedent(context);
      return (
        name !== undefined &&
        /unused|dead|no (\w+ )?callers|no longer (used|called)/.test(context.previous!.words) && {
          type: 'removed',
          name,
        }
      );
    },
  },
  {
    pattern: pattern`
      ${DOER}(?:cleaned|tidied) (?:everything up|up(?: everything| after myself| afterwards?)?)(?=$|[:,]| \()|
      ^(?:✅ )?(?:everything (?:${BEEN})?(?:cleaned up|torn down)|clean-?up (?:is )?(?:done|complete))|
      nothing (?:is |was )?left (?:behind|running|on disk)`,
    read: (_, { clause }) => ({ type: 'cleanedUp', what: 'leftovers', targets: clause.names(clause.words) }),
  },
  {
    pattern: pattern`${DOER}(?:${CLOSED} and )?${CLOSED} ${LEFTOVER}(?=$|[,:]| \W| (?:i|that|afterwards?|after|when|once|again|from|on|at|in|used|and)\b)`,
    read: leftovers,
  },
  { pattern: pattern`${DOER}(?:shut|tore|cleaned) ${LEFTOVER} (?:down|up)`, read: leftovers },
  {
    pattern: pattern`^(?:✅ )?(?!no )${LEFTOVER} …(?:(?:was|were|has been|have been|is now|are now) (?:\w+ )?(?:${CLOSED}|gone)|(?:is|are) (?:gone|stopped|no longer running))`,
    read: leftovers,
  },
  { pattern: pattern`^(?:✅ )?(?=${OWN} )${LEFTOVER} ${CLOSED}$`, read: leftovers },
  {
    pattern: pattern`^no ${LEFTOVER} (?:(?:is|are|was|were) )?(?:left|remains?) (?:behind|running|on disk)`,
    read: ({ what }, context) => leftovers({ what }, context),
  },
];
