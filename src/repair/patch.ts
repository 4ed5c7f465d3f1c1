import { isUtf8 } from 'node:buffer';
import { commitAside } from '../git/range.js';
import { Tree } from '../git/tree.js';
import { Refused, type Contents } from './types.js';

export interface Edit {
  path: string;
  find: string;
  replace: string;
}

const OUTSIDE = /(^|\/)(\.{0,2}|\.git)(\/|$)|[\\\p{Cc}]/iu;

/** The files as the edits leave them. Each keeps its line ends and its byte-order mark. */
export async function applyEdits(edits: Edit[], tree: Tree): Promise<Contents> {
  const contents: Contents = new Map();
  for (const { path, find, replace } of edits) {
    if (OUTSIDE.test(path)) throw new Refused(`\`${path}\` is not a path inside the repository.`);
    const bytes = contents.get(path) ?? (await tree.bytes(path));
    if (!bytes) {
      if (find) throw new Refused(`There is no file \`${path}\`.`);
      contents.set(path, Buffer.from(replace));
      continue;
    }
    if (!isUtf8(bytes)) throw new Refused(`\`${path}\` is not UTF-8 text.`);
    const text = Buffer.from(bytes).toString();
    const asInFile = (part: string) => part.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');
    const parts = find ? text.split(asInFile(find)) : [];
    if (parts.length !== 2) {
      const fault = find ? `stands ${parts.length - 1} times in` : 'is empty for the existing file';
      throw new Refused(`The text to replace ${fault} \`${path}\`.`, find);
    }
    contents.set(path, Buffer.from(parts.join(asInFile(replace))));
  }
  return contents;
}

/** A commit of these contents on top of `parent`. No ref points at it, and the working tree is left alone. */
export async function commitContents(contents: Contents, parent: Tree): Promise<Tree> {
  const { repository } = parent;
  const commit = await commitAside(repository, parent.commit, async (env) => {
    await repository.run(['read-tree', parent.commit], { env });
    for (const [path, input] of contents) {
      const mode =
        (await repository.run(['ls-tree', '--full-tree', parent.commit, '--', path])).slice(0, 6) || '100644';
      const blob = input && (await repository.run(['hash-object', '-w', '--stdin'], { input }));
      const entry = blob ? ['--add', '--cacheinfo', `${mode},${blob},${path}`] : ['--force-remove', '--', path];
      const staged = mode.startsWith('100') ? await repository.attempt(['update-index', ...entry], { env }) : undefined;
      if (staged === undefined) throw new Refused(`\`${path}\` is not a plain file.`);
    }
  });
  if (commit === parent.commit) throw new Refused('The patch changes nothing.');
  return new Tree(repository, commit);
}

/** As `git apply` takes it, whatever the user's settings for diffs are. */
export async function patchBetween(from: Tree, to: Tree): Promise<string> {
  const bytes = await from.repository.bytes(['diff-tree', '-p', '--text', '--no-renames', from.commit, to.commit]);
  if (!isUtf8(bytes)) throw new Refused('The patch is not UTF-8 text.');
  return bytes.toString();
}
