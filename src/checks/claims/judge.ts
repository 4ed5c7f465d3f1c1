import { groupBy } from '../../support/group-by.js';
import { uniqueBy } from '../../support/unique-by.js';
import type { Subject } from '../subject.js';
import { judge } from './deciders/decide.js';
import { unverified } from './deciders/verdicts.js';
import { symbolsNamed } from './names.js';
import { readSentence, type Reading } from './reader/read.js';
import type { Said } from './statements.js';
import { isAside, type Judged, type Proposition, type Statement } from './types.js';

/** In a closing message "Update all callers" is a plan. In a commit it is the custom. */
const IMPERATIVE = /^\W*(add|remove|delete|drop|update|rename|move|replace|fix|make|migrate|clean|refactor)\s/i;

const isGuess = (proposition?: Proposition) => proposition?.type === 'guardedBy' && proposition.loosely;

/** Who uses code that the change leaves alone is nothing that it rests on, and is costly to find out. */
const isOfTheChange = (it: Proposition, { change }: Subject) =>
  (it.type !== 'unused' && it.type !== 'onlyCalledFrom') || !it.symbol || symbolsNamed(it.symbol, change).length > 0;

/** Reads each sentence with the patterns, and decides what they find. */
export async function judgeByRules(said: Said[], subject: Subject): Promise<Judged[]> {
  const hasDescription = said.some(({ statement }) => statement.voice === 'description');
  const judged = said.flatMap(({ statement, sentence, boilerplate, idle }, index) => {
    if (idle || (statement.voice === 'final' && IMPERATIVE.test(statement.text))) return [];
    const before = said[index - 1];
    const isSameText =
      before?.statement.origin.path === statement.origin.path &&
      before?.statement.origin.step === statement.origin.step;
    const tellsBehaviour =
      !boilerplate && sentence.form !== 'heading' && statement.voice === (hasDescription ? 'description' : 'commit');
    const readings = readSentence(sentence, isSameText ? before?.sentence : undefined, isAside(statement));
    return readings.map((reading) => judgeClause(reading, statement, tellsBehaviour, subject));
  });
  return withoutRepeats((await Promise.all(judged)).flat());
}

async function judgeClause(
  reading: Reading,
  whole: Statement,
  tellsBehaviour: boolean,
  subject: Subject,
): Promise<Judged[]> {
  const { text, covered } = reading;
  const propositions = reading.propositions.filter((it) => !isAside(whole) || isOfTheChange(it, subject));
  if (propositions.length === 0 && !tellsBehaviour) return [];
  const statement = { ...whole, text, sentence: whole.text };
  const decided = await Promise.all(propositions.map((proposition) => judge(proposition, statement, subject)));
  const refuted = decided.filter(({ decision }) => decision.verdict === 'refuted');
  if (refuted.length > 0) return merged(refuted);

  // A remark in passing that nothing could be made of is the log's chatter.
  const worthListing = decided.filter(
    ({ decision, proposition }) =>
      decision.verdict === 'confirmed' ||
      decision.rule ||
      (!isGuess(proposition) && (!isAside(whole) || whole.symbols.length > 0)),
  );
  const settled = covered
    ? merged(worthListing).map((it) => ({ ...it, statement: { ...statement, text: covered } }))
    : [];
  const isBehaviour =
    tellsBehaviour &&
    (covered !== text || settled.length === 0) &&
    (text.split(/\s/).length >= 4 || /[^\0-\u024f]{4}/.test(text));
  const decision = unverified(
    subject.reviewer ? 'The model did not judge this.' : 'No rule can judge behaviour. A model can.',
  );
  return isBehaviour ? [...settled, { statement, kind: 'behaviour', by: 'rules', decision }] : settled;
}

/** "Lint and tests pass" is one claim for each outcome, with the reasons of its parts. */
function merged(parts: Judged[]): Judged[] {
  return [...groupBy(parts, ({ decision }) => `${decision.verdict} ${decision.rule?.id}`).values()].map((alike) => {
    const reason = [...new Set(alike.map(({ decision }) => decision.reason))].join(' ');
    const evidence = uniqueBy(
      alike.flatMap(({ decision }) => decision.evidence),
      (it) => it.quote,
    );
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
