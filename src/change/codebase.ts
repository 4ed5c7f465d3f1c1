import { memoize } from '../support/memoize.js';
import { languageOf } from './languages/index.js';
import { TO_DECIDE_A_CLAIM } from './limits.js';
import type { Sources } from './sources.js';
import type { Codebase, CodeSymbol } from './types.js';
import { findUses } from './uses/find.js';

/** What only a claim asks for is loaded when one does. */
export function codebaseOf(sources: Sources): Codebase {
  const found = memoize((symbol: CodeSymbol) => findUses(sources, symbol, TO_DECIDE_A_CLAIM));
  const codebase: Codebase = {
    tree: sources.tree,
    source: sources.get,
    async withSyntax(path, use) {
      const file = await sources.get(path);
      return file?.lend((root) => use(root, file));
    },
    async withOwnSyntax(path, symbol, use) {
      const file = await sources.get(path);
      return file?.lendOwn(symbol, (root) => use(root, file));
    },
    definitions: memoize((name) => definitions(sources, name)),
    usesOf: async (symbol) => (await found(symbol)).uses,
    async hiddenUses(symbol) {
      const [unread] = (await found(symbol)).unread;
      if (unread) return `\`${unread}\` holds its name and was not parsed`;
      const { calledByName, calledImplicitly } = await import('./uses/hidden.js');
      return (await calledImplicitly(sources, symbol)) ?? calledByName(sources, symbol);
    },
    guarding: async (symbol, guard) => (await import('./guarding/walk.js')).guarding(sources, codebase, symbol, guard),
  };
  return codebase;
}

async function definitions(sources: Sources, query: string): Promise<CodeSymbol[]> {
  const split = query.indexOf('::');
  const inFile = split > 0 ? await sources.get(query.slice(0, split)) : undefined;
  const name = inFile ? query.slice(split + 2) : query;
  // `Orders#show`, `Orders::show` and `orders->show` are `Orders.show` too.
  const dotted = /[ /]/.test(name) ? name : name.replace(/\(\)$/, '').replace(/::|#|->/g, '.');
  const last = dotted.split(/[./ ]/).findLast(Boolean) ?? '';
  const paths = inFile
    ? []
    : (await sources.search.filesWith(last)).filter((path) => languageOf(path) || !/\.\w+$/.test(path));
  const files = inFile ? [inFile] : await Promise.all(paths.slice(0, TO_DECIDE_A_CLAIM.files).map(sources.get));
  const symbols = files.flatMap((file) => file?.symbols ?? []);
  const exact = symbols.filter((it) => (inFile ? it.name === dotted : `.${it.name}`.endsWith(`.${dotted}`)));
  if (exact.length > 0) return exact;
  // The qualifier may be a module or a package.
  const qualified = ({ file, name }: CodeSymbol) =>
    [file.replace(/\.\w+$/, ''), file.slice(0, Math.max(0, file.lastIndexOf('/')))].map(
      (it) => `.${it.replaceAll('/', '.')}.${name}`,
    );
  return symbols.filter((symbol) => qualified(symbol).some((it) => it.endsWith(`.${dotted}`)));
}
