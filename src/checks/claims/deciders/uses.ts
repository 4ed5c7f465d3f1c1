/** What the deciders ask about the uses of a symbol. Tests are no users. */

import type { Change, Codebase, CodeSymbol, Use } from '../../../change/types.js';
import { definitionsOf, symbolsNamed } from '../names.js';
import { isAside, type Statement } from '../types.js';

const SUPPORT = /^(examples?|samples?|bench\w*|docs?|test\w*)\/|(^|\/)test(ing|_?(utils?|support|helpers?))[/.]/;

export const liveUses = async (symbol: CodeSymbol, codebase: Codebase): Promise<Use[]> =>
  (await codebase.usesOf(symbol)).filter(({ kind, isTest }) => kind !== 'import' && !isTest);

/** Leaves out recursion, examples and the tests' helpers too. */
export const productionUses = async (symbol: CodeSymbol, codebase: Codebase): Promise<Use[]> =>
  (await liveUses(symbol, codebase)).filter(({ within, file }) => within?.id !== symbol.id && !SUPPORT.test(file));

export const isOrphan = async (symbol: CodeSymbol, codebase: Codebase): Promise<boolean> =>
  (await liveUses(symbol, codebase)).length === 0 && !(await codebase.hiddenUses(symbol));

/** The one definition that a claim is about: the named one, or else the symbol that it is attached to. */
export async function subjectOf(name: string | undefined, { symbols }: Statement, change: Change) {
  const changed = name ? symbolsNamed(name, change) : change.symbols.filter(({ current }) => current.id === symbols[0]);
  const current = changed.map((it) => it.current).filter(({ isTest, kind }) => !isTest && kind !== 'hunk');
  // A plain word that the change does not touch may be a variable or an import that shares a function's name.
  const found =
    current.length > 0 || !name || /^[a-z]{1,5}$/.test(name) ? current : await definitionsOf(name, change.head);
  return new Set(found.map(({ id }) => id)).size === 1 ? found[0] : undefined;
}

/**
 * "`x` is never called" may describe the fault that the change mends. Unless the words are about the result, a use
 * refutes them only if the symbol had such a use before the change too.
 */
export async function heldBefore(
  symbol: CodeSymbol,
  statement: Statement,
  change: Change,
  refutes: (use: Use) => boolean = () => true,
) {
  if (/\b(now|no longer|any ?more)\b/i.test(statement.text) && !isAside(statement)) return false;
  const changed = change.symbols.find(({ before, current }) => current === symbol || before === symbol);
  if (changed && !changed.before) return isAside(statement);
  return !(await productionUses(changed?.before ?? symbol, change.base)).some(refutes);
}
