import { familyOf, languageOf } from './languages/index.js';
import { roleOf } from './roles.js';
import type { Sources } from './sources.js';
import type { Codebase } from './types.js';
import { mentionsOf } from './uses/mentions.js';

export function codebaseOf(sources: Sources): Codebase {
  const filesWith = async (word: string) =>
    (await Promise.all((await sources.tree.filesWith([word])).map(sources.get))).filter((it) => !!it);
  return {
    tree: sources.tree,
    source: sources.get,
    async withSyntax(path, use) {
      const file = await sources.get(path);
      return file?.lend((root) => use(root, file));
    },
    async definitions(name) {
      const files = await filesWith(name.split(/[.:]/).at(-1)!);
      return files.flatMap((it) => it.symbols).filter((it) => it.id === name || `.${it.name}`.endsWith(`.${name}`));
    },
    async usesOf({ shortName, file: path, kind, anonymous }) {
      const language = languageOf(path);
      if (kind === 'hunk' || anonymous || !language) return [];
      const files = (await filesWith(shortName)).filter((it) => familyOf(language).includes(it.rules));
      const certain = files.flatMap((it) => it.named(shortName)).length <= 1;
      return files.flatMap((file) =>
        mentionsOf(file, shortName).map(({ index, kind }) => {
          const [within] = file.around(index);
          const place = { file: file.path, line: file.lines.at(index), name: within?.name ?? '(top level)', index };
          const isTest = within?.isTest ?? roleOf(file.path) === 'test';
          return { ...place, kind, quote: file.lines.quote(index), within, isTest, certain };
        }),
      );
    },
    hiddenUses: () => Promise.resolve(undefined),
    guarding: () => Promise.resolve({ answer: 'unknown', reason: 'Guards are not traced.' }),
  };
}
