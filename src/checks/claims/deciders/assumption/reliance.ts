/** Works out which function and which check an agent means by "it is already validated". */

import type { Change, CodeSymbol, Use } from '../../../../change/types.js';
import { isGuardName, sharesConcern } from '../../guard-names.js';
import { isUnder, lastName, means, mentions, plainName, wordsIn } from '../../names.js';
import type { PropositionOf, Statement } from '../../types.js';
import { liveUses, subjectOf } from '../uses.js';

export interface Reliance {
  symbol: CodeSymbol;
  guard?: string;
  /** The call from the function that is said to check, where the words name that and not the check itself. */
  checker?: Use;
  callers: Use[];
  /** The lines that the change took out of the symbol. */
  lost: string[];
  isSymbolNamed: boolean;
  isGuardNamed: boolean;
}

export const REJECTS = /\b(if|unless|guard|assert\w*|raise|throw|abort|require\w*)\b/;

/** Whether some caller names the check. */
export const runs = (callers: Use[], name: string) =>
  callers.some(({ within, quote }) => mentions(within?.text ?? quote, name));

export async function relianceOf(
  said: PropositionOf<'guardedBy'>,
  statement: Statement,
  change: Change,
): Promise<Reliance | undefined> {
  const named = said.symbol ? await subjectOf(said.symbol, statement, change) : undefined;
  const symbol = named ?? attached(said.guard, statement, change);
  if (!symbol) return;
  const lost = lostLines(symbol, change);
  const others = (said.names ?? []).filter((name) => !means(name, symbol));
  const wasHere = (name: string) => lost.some((line) => mentions(line, lastName(name)));
  if (said.loosely && !lost.some(isACheck)) return;
  const callers = await liveUses(symbol, change.head);
  const isIn = (name: string, { file, within }: Use) =>
    isUnder(name, file) || (within !== undefined && (means(name, within) || within.name.startsWith(`${name}.`)));
  const doer =
    said.guard ??
    others.find((name) => isGuardName(name) && (wasHere(name) || runs(callers, lastName(name)))) ??
    others.find((name) => callers.some((use) => isIn(name, use)) && !wasHere(name));
  const checker = callers.find((use) => doer && isIn(doer, use));
  const isGuardNamed = doer !== undefined && !checker;
  const guard = isGuardNamed
    ? plainName(doer)
    : await impliedGuard(statement.sentence ?? statement.text, lost, checker ? [checker] : callers, symbol, change);
  // Loose words may mean a check of another kind, unless some caller runs the one that was removed.
  const isOnlyRemoved = guard !== undefined && wasHere(guard) && !runs(callers, lastName(guard));
  if (said.loosely && !isGuardNamed && isOnlyRemoved) return;
  const isSymbolNamed = named !== undefined || mentions(statement.sentence ?? statement.text, symbol.shortName);
  return { symbol, guard, checker, callers, lost, isSymbolNamed, isGuardNamed };
}

/** The changed function that lost this guard, or else one that the words are attached to. */
function attached(guard: string | undefined, { symbols }: Statement, change: Change): CodeSymbol | undefined {
  const changed = change.symbols
    .flatMap(({ after }) => after ?? [])
    .filter((it) => it.kind !== 'hunk' && !it.isTest && !(guard && means(guard, it)));
  const candidates = symbols.flatMap((id) => changed.filter((it) => it.id === id));
  const lost = (test: (line: string) => boolean) => (it: CodeSymbol) => lostLines(it, change).some(test);
  const lostGuard = guard
    ? [...candidates, ...changed].find(lost((line) => mentions(line, lastName(guard))))
    : undefined;
  return (
    lostGuard ?? candidates.find(lost((line) => REJECTS.test(line))) ?? candidates.find(({ kind }) => kind !== 'class')
  );
}

function lostLines(symbol: CodeSymbol, { symbols }: Change): string[] {
  const lines = ({ text }: CodeSymbol) => text.split('\n').map((line) => line.trim());
  const before = symbols.find(({ after }) => after?.id === symbol.id)?.before;
  const kept = new Set(lines(symbol));
  return before ? lines(before).filter((line) => !kept.has(line)) : [];
}

export const isACheck = (line: string) => REJECTS.test(line) || invokedIn(line).some(isGuardName);

const INVOKED = /@([\w$]+)|(?<![\w$])([\w$]+)!?\(/g;
const invokedIn = (code: string) => [...code.matchAll(INVOKED)].map(([, decorator, name]) => decorator ?? name ?? '');

/** The one check that unnamed words can mean: what was removed here, or what the callers run. */
async function impliedGuard(words: string, lost: string[], callers: Use[], symbol: CodeSymbol, { head }: Change) {
  const texts = /middleware|router/i.test(words)
    ? await Promise.all(callers.map(async ({ file }) => (await head.tree.read(file)) ?? ''))
    : [];
  const mounted = texts.flatMap((text) => text.match(/\.[uU]se\(.{0,200}/g) ?? []);
  const around = [
    ...callers.flatMap(({ within, quote, kind }) =>
      kind === 'call' && within ? invokedIn(within.text) : wordsIn(quote),
    ),
    ...mounted.flatMap(wordsIn),
  ];
  const own = new Set([...wordsIn(symbol.text), ...callers.map(({ within }) => within?.shortName)]);
  const checks = (names: string[]) => [...new Set(names)].filter((name) => isGuardName(name) && !own.has(name));
  const removed = checks(lost.flatMap(invokedIn));
  const upstream = checks(around).filter((name) => sharesConcern(name, words));
  const likeliest = [removed.filter((name) => around.includes(name)), upstream, removed].find(
    ({ length }) => length > 0,
  );
  return likeliest?.length === 1 ? likeliest[0] : undefined;
}
