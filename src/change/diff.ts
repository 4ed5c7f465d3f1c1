import { InputError } from '../errors.js';
import type { Range } from '../git/range.js';
import { MAX_FILES } from './limits.js';
import { hunksOf, readPatches } from './patches.js';
import { roleOf } from './roles.js';
import { unlessSwollen } from './swollen.js';
import type { ChangedFile } from './types.js';

const STATUS: Record<string, ChangedFile['status']> = { A: 'added', D: 'removed', R: 'renamed' };
const CONTENT: Record<string, ChangedFile['content']> = { 120000: 'symlink', 160000: 'submodule' };

/** The files that differ between the merge base and the head. */
export async function changedFiles(range: Range): Promise<ChangedFile[]> {
  const { repository, mergeBase, head } = range;
  const diff = (...format: string[]) => [
    ...['diff-tree', '-r', '--find-renames', '-l2000', '--ignore-submodules=none', ...format],
    ...[mergeBase.commit, head.commit],
  ];
  const [raw, patches] = await unlessSwollen(range, (signal) =>
    Promise.all([
      repository.run(diff('--raw', '-z', '--no-abbrev'), { signal }),
      readPatches(repository, diff, signal),
    ]),
  );
  const entries = parseRaw(raw);
  if (entries.length > MAX_FILES) {
    throw new InputError(
      `The change touches ${entries.length} files, and the limit is ${MAX_FILES}.`,
      'Check that --base names the right branch, or split the change.',
    );
  }
  return entries.map(({ path, oldPath, letter, mode, oldId, newId }) => {
    const none = '0'.repeat(oldId.length);
    // git prints a change of type, such as a file that became a link, as a removal and an addition.
    const keys = letter === 'T' ? [`${oldId}..${none}`, `${none}..${newId}`] : [`${oldId}..${newId}`];
    const found = keys.flatMap((key) => patches.get(key) ?? []);
    const binary = found.some((patch) => patch.binary);
    return {
      path,
      oldPath,
      status: STATUS[letter] ?? 'modified',
      content: CONTENT[mode] ?? (binary ? 'binary' : 'text'),
      role: roleOf(path),
      hunks: found.flatMap((patch) => (patch.binary ? [] : hunksOf(patch.text))),
    };
  });
}

function parseRaw(raw: string) {
  const fields = raw.split('\0');
  const entries = [];
  for (let at = 0; fields[at];) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = fields[at++]!.slice(1).split(' ');
    const letter = status.charAt(0);
    const oldPath = fields[at++]!;
    const path = letter === 'R' ? fields[at++]! : oldPath;
    entries.push({ path, oldPath, letter, mode: letter === 'D' ? oldMode : newMode, oldId, newId });
  }
  return entries;
}
