/** "Already checked in X", "the middleware covers it". */

import type { Change, CodeSymbol, Use } from '../../../change/types.js';
import { definitionsOf, lastName, means, mentions, plainName, wordsIn } from '../names.js';
import { rules } from '../rules.js';
import type { Decision, Statement } from '../types.js';
import { isGuardName, sharesConcern } from '../guard-names.js';
import { subjectOf } from './uses.js';
import { citeUse, confirmed, describeUse, refuted, unverified, type Decider } from './verdicts.js';

const REJECTS = /\b(if|unless|guard|assert\w*|raise|throw|abort|require\w*)\b/;
const RELIES =
  /\b(so|since|because|need|needless|redundant|unnecessary|safe(ly)?|skip\w*|drop\w*|remov\w+|rely|relies|trust|covers|covered|protects|protected|every|all)\b/i;

export const decideGuardedBy: Decider<'guardedBy'> = async (proposition, statement, subject) => {
  const { change } = subject;
  const named = proposition.symbol ? await subjectOf(proposition.symbol, statement, change) : undefined;
  const symbol = named ?? attached(proposition.guard, statement, change);
  if (!symbol) return unverified('It is not clear which function relies on the check.');
  const lost = lostLines(symbol, change);
  const callers = (await change.head.usesOf(symbol)).filter(({ kind, isTest }) => kind !== 'import' && !isTest);

  // "Validated in `create_order`" names a caller that checks, and not the check.
  const checker = callers.find(({ within }) => proposition.guard && within && means(proposition.guard, within));
  const guard =
    proposition.guard && !checker
      ? plainName(proposition.guard)
      : impliedGuard(statement, lost, checker ? [checker] : callers, symbol);
  if (!guard)
    return checker
      ? pastTheChecker(symbol, checker, callers, change)
      : unverified('The claim names no check, and the code suggests none.');

  const guarding = await change.head.guarding(symbol, guard);
  if (guarding.answer === 'unknown') return unverified(guarding.reason);
  if (guarding.answer === 'guarded')
    return {
      ...confirmed(`Every path to \`${symbol.name}\` passes \`${guard}\` first.`, guarding.evidence),
      symbol: symbol.id,
    };

  // Without a sign that this symbol leans on this guard, the words may be about other code.
  const leans =
    named !== undefined ||
    lost.some((line) => REJECTS.test(line) || mentions(line, lastName(guard))) ||
    RELIES.test(sentenceAround(statement));
  const exists =
    lost.some((line) => mentions(line, lastName(guard))) ||
    (await change.head.tree.filesWith([lastName(guard)])).length > 0;
  if (!leans || !exists || (await runsLater(symbol, guard, change)))
    return unverified(`It is not clear that \`${symbol.name}\` relies on \`${guard}\` running first.`);
  const [entry] = guarding.route;
  const from =
    entry && entry.name !== symbol.name
      ? `\`${entry.name}\` (\`${entry.file}:${entry.line}\`) reaches \`${symbol.name}\``
      : `\`${symbol.name}\` (\`${symbol.file}\`) is reached`;
  return {
    ...refuted(rules['unguarded-path'], `${from} without \`${guard}\`.`, guarding.evidence),
    symbol: symbol.id,
    route: guarding.route,
  };
};

const sentenceAround = ({ sentence, text }: Statement) => sentence ?? text;

/** Of the symbols that the words are attached to, one that lost a check, or else the likeliest. */
function attached(guard: string | undefined, { symbols }: Statement, change: Change): CodeSymbol | undefined {
  const candidates = symbols
    .flatMap((id) => change.symbols.find(({ current }) => current.id === id)?.after ?? [])
    .filter((it) => it.kind !== 'hunk' && !it.isTest && !(guard && means(guard, it)));
  const lostGuard = (it: CodeSymbol) =>
    guard !== undefined && lostLines(it, change).some((line) => mentions(line, lastName(guard)));
  const all = change.symbols.flatMap(({ after }) => after ?? []).filter((it) => it.kind !== 'hunk' && !it.isTest);
  return (
    [...candidates, ...all].find(lostGuard) ??
    candidates.find((it) => lostLines(it, change).some((line) => REJECTS.test(line))) ??
    candidates[0]
  );
}

function lostLines(symbol: CodeSymbol, { symbols }: Change): string[] {
  const lines = ({ text }: CodeSymbol) => text.split('\n').map((line) => line.trim());
  const before = symbols.find(({ after }) => after?.id === symbol.id)?.before;
  const kept = new Set(lines(symbol));
  return before ? lines(before).filter((line) => !kept.has(line)) : [];
}

/** The check that "the caller already validates this" must mean: the one removed, or the one that callers run. */
function impliedGuard({ text }: Statement, lost: string[], callers: Use[], symbol: CodeSymbol): string | undefined {
  const called = (code: string) =>
    [...code.matchAll(/@([\w$]+)|(?<![\w$])([\w$]+)!?\(/g)].map(([, decorator, name]) => decorator ?? name ?? '');
  const candidates = (code: string[], own: string[]) =>
    [...new Set(code.flatMap(called))].filter((name) => isGuardName(name) && !own.includes(name));
  const removed = candidates(lost, wordsIn(symbol.text));
  const upstream = candidates(
    callers.map(({ within, quote }) => within?.text ?? quote),
    [symbol.shortName, ...callers.map(({ within }) => within?.shortName ?? '')],
  ).filter((name) => sharesConcern(name, text));
  // A check that was removed here and that no caller runs by that name may be done there in another way.
  const likeliest = removed.filter((name) => upstream.includes(name));
  return [likeliest, upstream, removed].find(({ length }) => length > 0)?.find((_, __, all) => all.length === 1);
}

/** Whether the symbol hands its input to the guard further down, where it needs no caller's help. */
async function runsLater(symbol: CodeSymbol, guard: string, { head }: Change): Promise<boolean> {
  const used = new Set(wordsIn(symbol.text).filter((word) => word !== symbol.shortName));
  if (used.has(lastName(guard))) return true;
  const [definition] = await definitionsOf(guard, head);
  const users = definition ? await head.usesOf(definition) : [];
  return users.some(({ within, isTest }) => !isTest && within && within.kind !== 'class' && used.has(within.shortName));
}

/** The named caller checks in its own lines. Another caller refutes that only if it plainly checks nothing. */
async function pastTheChecker(symbol: CodeSymbol, checker: Use, callers: Use[], { head }: Change): Promise<Decision> {
  const others = callers.filter(({ within }) => within?.id !== checker.within?.id);
  for (const other of others.filter(({ certain, kind }) => certain && kind === 'call')) {
    const { within } = other;
    if (!within || REJECTS.test(within.text) || wordsIn(within.text).some((word) => isGuardName(word))) continue;
    if ((await head.usesOf(within)).some(({ isTest, within: above }) => !isTest && above?.id === checker.within?.id))
      continue;
    const route = [other, { ...symbol, line: symbol.startLine }].map(({ file, line, name }) => ({ file, line, name }));
    const reason = `${describeUse(other)} reaches \`${symbol.name}\` without passing \`${checker.name}\`, and checks nothing itself.`;
    return { ...refuted(rules['unguarded-path'], reason, [citeUse(other)]), symbol: symbol.id, route };
  }
  return unverified(`\`${checker.name}\` calls \`${symbol.name}\`, but no rule can tell what it checks.`);
}
