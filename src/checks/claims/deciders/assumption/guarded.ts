/** "Already checked in X", "the middleware covers it". */

import type { Change, CodeSymbol, Guarding, Use } from '../../../../change/types.js';
import { isGuardName } from '../../guard-names.js';
import { definitionsOf, lastName, mentions, wordsIn } from '../../names.js';
import type { Decision } from '../../types.js';
import { linesWith } from '../diff.js';
import { citeUse, confirmed, describeUse, placeOf, refuted, unverified, type Decider } from '../verdicts.js';
import { isACheck, REJECTS, relianceOf, runs, type Reliance } from './reliance.js';

const RELIES =
  /\b(so|since|because|need\w*|redundant|unnecessary|safe(ly)?|skip\w*|drop\w*|remov\w+|rely|relies|trust|cover(s|ed)|protect(s|ed)|behind)\b/i;
const STANDING = /already|only|duplicat|by th|care|cover|upstream|callers|\b(is|are) \w+ed\b/i;
const EVERY = /\b(all|every|each|both|always)\b/i;
/** The check is said to have run in an earlier request, which no path of calls can show. */
const ON_STORING =
  /\b(?:(?:when|before|as|time) (?:\S+ ){1,2}?(?:is|are|was|were|gets?) (?:first )?|(?:at|on|upon|during) (?:the )?|^(?=stored|saved|persisted))(sav|stor|persist|insert|writ|ingest|creat|upload|import|regist|sign-?up|enqueu|submi)/i;
const OF_REQUESTS = /\b(user-facing|http|web) (callers?|paths?|entry)/i;
const NO_REQUEST = /\b(jobs?|cron|scripts?|cli|migrations?|seeds?)\b/i;
const WRITES = /^_?(save|store|persist|insert|write|put|create|add|ingest|upsert)/i;
const THROWS = /\b(raise|throw|abort|assert|panic!?|Err|Errorf|errors\.New|40[0-4]|422)\b/;
const CONSTANT_ARGUMENTS = /^\(( ?("[^"{$#]*"|'[^'{$#]*'|-?[\d.]+|[A-Z][A-Z\d_]+)(,|(?= ?\))))+ ?\)/;

const FAR = 3;

export const decideGuardedBy: Decider<'guardedBy'> = async (proposition, statement, { change }) => {
  const reliance = await relianceOf(proposition, statement, change);
  if (!reliance) return unverified('It is not clear which function relies on the check.');
  const { symbol, guard, checker } = reliance;
  if (!guard) {
    return checker
      ? pastTheChecker(reliance, checker, change)
      : unverified('The claim names no check, and the code suggests none.');
  }
  const words = statement.sentence ?? statement.text;
  const isRelied = isReliedOn(reliance, guard, words, change);
  const unclear = unverified(`It is not clear that \`${symbol.name}\` relies on \`${guard}\`.`);
  // The walk can be long, and is worth a confirmation only where the words name the function.
  if (!isRelied && !reliance.isSymbolNamed && !isGuardName(guard)) return unclear;
  const guarding = await change.head.guarding(symbol, guard);
  if (guarding.answer === 'unknown') return unverified(guarding.reason);
  if (guarding.answer === 'guarded') {
    return {
      ...confirmed(`Every path to \`${symbol.name}\` passes \`${guard}\` first.`, guarding.evidence),
      symbol: symbol.id,
    };
  }
  if (!isRelied) return unclear;
  const doubt = await doubtAbout(guarding, { ...reliance, guard }, words, change);
  if (doubt) return unverified(doubt);
  const { route, evidence } = guarding;
  const above = route.slice(0, -1);
  const entry = above.find(({ name, file }) => name !== file) ?? above[0];
  const way = entry
    ? `${describeUse(entry)} reaches \`${symbol.name}\``
    : `\`${symbol.name}\` in \`${symbol.file}\` is reached`;
  return refuted('unguarded-path', `${way} without \`${guard}\`.`, evidence, symbol, route);
};

/** Whether the name is a check's, and the words lean on it. Much that is "already done by `x`" is neither. */
function isReliedOn({ lost, callers, isSymbolNamed }: Reliance, guard: string, words: string, { files }: Change) {
  const name = lastName(guard);
  if (lost.some((line) => mentions(line, name))) return true;
  const isOnSomePath = runs(callers, name);
  const checks =
    isGuardName(guard) ||
    /middleware|decorator|before.action/i.test(words) ||
    (isOnSomePath && (/valid|sanit|verif|escap|auth/i.test(words) || (isSymbolNamed && /check/i.test(words))));
  // "Call `g` before `f`" tells of the call that the change adds, and of no other.
  const isOfAnEdit = !STANDING.test(words) && !EVERY.test(words) && linesWith(name, files, 'added').length > 0;
  const isOfThePaths = isSymbolNamed || (isOnSomePath && EVERY.test(words));
  return checks && (RELIES.test(words) || lost.some((line) => REJECTS.test(line)) || (isOfThePaths && !isOfAnEdit));
}

/** Why a path without the guard may not prove the words wrong. */
async function doubtAbout(
  { route }: Guarding & { answer: 'unguarded' },
  { symbol, guard, lost, callers, isGuardNamed }: Reliance & { guard: string },
  words: string,
  change: Change,
): Promise<string | undefined> {
  const name = lastName(guard);
  // A program that first plans and then acts has the check on another branch, far above the function.
  if (route.length > FAR && !lost.some(isACheck) && !runs(callers, name))
    return `\`${guard}\` may run in an earlier stage, which no path of calls shows.`;
  const isOfOneCaller = callers.some(({ within }) => within && words.replace(/^\W+/, '').startsWith(within.shortName));
  if (isOfOneCaller && ![RELIES, EVERY, STANDING].some((it) => it.test(words)))
    return 'The words are about one caller, and say nothing of the others.';
  if (OF_REQUESTS.test(words) && NO_REQUEST.test(route[0]?.file ?? ''))
    return `The words are about requests, and the path without \`${guard}\` starts in \`${route[0]!.file}\`.`;
  const stores = ON_STORING.exec(words)?.[1]?.toLowerCase();
  if (stores && !symbol.name.toLowerCase().includes(stores) && !WRITES.test(symbol.shortName))
    return `\`${guard}\` is said to run when the data is stored, and no rule follows data through a store.`;
  if (await runsLater(symbol, guard, change))
    return `\`${guard}\` may run inside \`${symbol.name}\`, and not before it.`;

  const call = callers.find(({ file, name, line }) =>
    route.some((it) => it.file === file && (it.name === name || it.line === line)),
  );
  if (!call) return;
  const own = call.within?.text ?? '';
  if (!isGuardNamed && !mentions(own, name) && checksSomething(own, call.within))
    return `${describeUse(call)} has a check of its own.`;
  const isConstant = CONSTANT_ARGUMENTS.test(call.quote.split(symbol.shortName)[1] ?? '');
  const isAboutInput = /valid|sanit|escap/i.test(`${guard} ${words}`) && !EVERY.test(words);
  return isConstant && isAboutInput ? `${describeUse(call)} skips \`${guard}\`, and passes only constants.` : undefined;
}

const checksSomething = (code: string, owner?: CodeSymbol) =>
  THROWS.test(code) || wordsIn(code).some((word) => word !== owner?.shortName && isGuardName(word));

/** Whether the symbol hands its input to the guard further down, where it needs no caller's help. */
async function runsLater(symbol: CodeSymbol, guard: string, { head }: Change): Promise<boolean> {
  const used = new Set(wordsIn(symbol.text).filter((word) => word !== symbol.shortName));
  if (
    used.has(lastName(guard)) &&
    new RegExp(`(?<![\\w$])${lastName(guard).replace(/\W/g, '.')}\\(`).test(symbol.text.replace(/(\/\/|# ).*/g, ''))
  )
    return true;
  const called = new Set(symbol.text.match(/(?<![\w$])[\w$]+(?=\()/g));
  called.delete(symbol.shortName);
  const [definition] = await definitionsOf(guard, head);
  const users = definition ? await head.usesOf(definition) : [];
  const isBelow = ({ kind, shortName, text }: CodeSymbol) =>
    kind !== 'class' && called.has(shortName) && !wordsIn(text).includes(symbol.shortName);
  return users.some(({ within, isTest }) => !isTest && within && isBelow(within));
}

/** The named caller checks in its own lines. Another caller refutes that only if it plainly checks nothing. */
async function pastTheChecker({ symbol, callers }: Reliance, checker: Use, { head }: Change): Promise<Decision> {
  for (const other of callers.filter(({ certain, kind }) => certain && kind === 'call')) {
    const { within } = other;
    if (
      !within ||
      within.id === checker.within?.id ||
      REJECTS.test(within.text) ||
      checksSomething(within.text, within)
    )
      continue;
    if (CONSTANT_ARGUMENTS.test(other.quote.split(symbol.shortName)[1] ?? '')) continue;
    const above = (await head.usesOf(within)).filter(({ isTest, kind }) => !isTest && kind === 'call');
    if (above.length > 0 && above.every((use) => REJECTS.test(use.within?.text ?? ''))) continue;
    const reason = `${describeUse(other)} reaches \`${symbol.name}\` without passing \`${checker.name}\`, and checks nothing itself.`;
    return refuted('unguarded-path', reason, [citeUse(other)], symbol, [other, symbol].map(placeOf));
  }
  return unverified(`\`${checker.name}\` calls \`${symbol.name}\`, but no rule can tell what it checks.`);
}
