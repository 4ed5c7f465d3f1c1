import { groupBy } from '../../change/memoize.js';
import type { Subject } from '../subject.js';
import { decide, kindOf, planOf } from './deciders/decide.js';
import { unverified } from './deciders/verdicts.js';
import { readSentence, type Reading } from './reader/read.js';
import type { Said } from './statements.js';
import type { Judged, Proposition, Statement } from './types.js';

/** Spares the patterns the many remarks in a log that can hold no assumption. */
const ASSUMES =
  /\b(already|only|sole|unused|dead|callers?|call.?sites?|middleware|decorator|behind|upstream|before|never|nothing|nobody|no|not|always|every|all|protected|guarded|validated|checked|verified)\b/i;

const isAside = ({ voice }: Statement) => voice === 'prose' || voice === 'reasoning';

/** While it works an agent reports on unfinished work. Only what it takes for granted outlives that. */
const isClaim = (proposition: Proposition, statement: Statement) =>
  !isAside(statement) || kindOf(proposition) === 'assumption';

/** Reads each sentence with the patterns, and decides what they find. */
export async function judgeByRules(said: Said[], subject: Subject): Promise<Judged[]> {
  const hasDescription = said.some(({ statement }) => statement.voice === 'description');
  const judged = said.flatMap(({ statement, sentence, boilerplate }, index) => {
    if (isAside(statement) && !ASSUMES.test(statement.text)) return [];
    const before = said[index - 1];
    const isSameText =
      before?.statement.origin.path === statement.origin.path &&
      before?.statement.origin.step === statement.origin.step;
    const tellsBehaviour =
      !boilerplate && sentence.form !== 'heading' && statement.voice === (hasDescription ? 'description' : 'commit');
    return readSentence(sentence, isSameText ? before?.sentence : undefined).flatMap((reading) => {
      const propositions = reading.propositions.filter((it) => isClaim(it, statement));
      return judgeClause({ ...reading, propositions }, statement, tellsBehaviour, subject);
    });
  });
  return withoutRepeats((await Promise.all(judged)).flat());
}

async function judgeClause(
  reading: Reading,
  whole: Statement,
  tellsBehaviour: boolean,
  subject: Subject,
): Promise<Judged[]> {
  const { text, covered, propositions } = reading;
  const statement = { ...whole, text, sentence: whole.text };
  const decided = await Promise.all(
    propositions.map(async (proposition): Promise<Judged> => {
      const decision = await decide(proposition, statement, subject);
      return { statement, proposition, kind: kindOf(proposition), by: 'rules', plan: planOf(proposition), decision };
    }),
  );
  const refuted = decided.filter(({ decision }) => decision.verdict === 'refuted');
  if (refuted.length > 0) return merged(refuted);

  // A remark in passing that nothing could be made of is the log's chatter.
  const worthListing = decided.filter(
    ({ decision }) => decision.verdict === 'confirmed' || decision.rule || !isAside(whole) || whole.symbols.length > 0,
  );
  const settled = covered
    ? merged(worthListing).map((it) => ({ ...it, statement: { ...statement, text: covered } }))
    : [];
  const isBehaviour =
    tellsBehaviour && covered !== text && (text.split(/\s/).length >= 4 || /[^\0-\u024f]{4}/.test(text));
  const decision = unverified(
    subject.reviewer ? 'The model did not judge this.' : 'No rule can judge behaviour. A model can.',
  );
  return isBehaviour ? [...settled, { statement, kind: 'behaviour', by: 'rules', decision }] : settled;
}

/** "Lint and tests pass" is one claim for each outcome, with the reasons of its parts. */
function merged(parts: Judged[]): Judged[] {
  return [...groupBy(parts, ({ decision }) => `${decision.verdict} ${decision.rule?.id}`).values()].map((alike) => {
    const reason = [...new Set(alike.map(({ decision }) => decision.reason))].join(' ');
    const evidence = [
      ...new Map(alike.flatMap(({ decision }) => decision.evidence).map((it) => [it.quote, it])).values(),
    ];
    return { ...alike[0]!, decision: { ...alike[0]!.decision, reason, evidence } };
  });
}

/** The same words in the description, a commit and the log are listed once, where they stand first. */
function withoutRepeats(judged: Judged[]): Judged[] {
  const alike = groupBy(judged, ({ statement, decision, kind }) =>
    [statement.text, kind, decision.verdict, decision.rule?.id].join('\0'),
  );
  return [...alike.values()].map(([first]) => first!);
}
