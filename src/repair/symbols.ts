import type { Codebase, CodeSymbol, Use } from '../change/types.js';

/** The definition with this `file::name`. */
export async function symbolIn(codebase: Codebase, id = ''): Promise<CodeSymbol | undefined> {
  const source = id ? await codebase.source(id.split('::')[0]!) : undefined;
  return source?.symbols.find((symbol) => symbol.id === id);
}

/** Its calls and references outside the tests. */
export async function callersOf(codebase: Codebase, symbol?: CodeSymbol): Promise<Use[]> {
  const uses = symbol ? await codebase.usesOf(symbol) : [];
  return uses.filter(({ kind, isTest }) => kind !== 'import' && !isTest);
}
