import { once } from 'node:events';
import { text as readText } from 'node:stream/consumers';
import parseDiff from 'parse-diff';
import { InputError } from '../errors.js';
import { GitError } from '../git/error.js';
import type { Repository } from '../git/repository.js';
import { MAX_DIFF_BYTES } from './limits.js';
import { roleOf } from './roles.js';
import type { Hunk } from './types.js';

export interface Patch {
  /** One character a byte. */
  text: string;
  binary: boolean;
}

/** `--text`, since an attribute or one NUL byte would otherwise have git hide a source file's lines. */
const FORMAT = [
  ...['--patch', '--unified=0', '--inter-hunk-context=0', '--full-index', '--text', '--ignore-cr-at-eol'],
  ...['--no-ext-diff', '--no-textconv', '--diff-algorithm=myers', '--indent-heuristic', '--submodule=short'],
];
const SEPARATOR = '\ndiff --git ';

/** Each file's patch, by the ids of its two blobs (`old..new`): unlike names, those are never quoted. */
export async function readPatches(
  repository: Repository,
  diff: (...format: string[]) => string[],
  signal: AbortSignal,
): Promise<Map<string, Patch>> {
  const child = repository.start(diff(...FORMAT), { env: { GIT_DIFF_OPTS: '' }, signal });
  const ended = Promise.all([readText(child.stderr), once(child, 'close')]);
  const patches: Patch[] = [{ text: '', binary: false }];
  let bytes = 0;
  for await (const piece of pieces(child.stdout.setEncoding('latin1'))) {
    if (piece === SEPARATOR) patches.push({ text: '', binary: false });
    const patch = patches.at(-1)!;
    if (patch.binary || piece === SEPARATOR) continue;
    patch.text += piece;
    patch.binary = piece.includes('\0') && !isCode(patch.text);
    bytes += patch.binary ? 0 : piece.length;
    if (patch.binary) patch.text = Buffer.from(patch.text.split('\n@@', 1)[0]!).toString();
    if (bytes > MAX_DIFF_BYTES) {
      child.kill();
      throw new InputError(
        `The change's diff is over the limit of ${MAX_DIFF_BYTES / 2 ** 20} MB of text.`,
        'Check that --base names the right branch, or move generated files and data to a change of their own.',
      );
    }
  }
  const [stderr] = await ended;
  if (child.exitCode !== 0) throw new GitError(diff(), child.exitCode, stderr);
  return new Map(patches.map((patch) => [/\nindex (\w+\.\.\w+)/.exec(patch.text)?.[1] ?? '', patch]));
}

/** A program still runs with a NUL byte in a comment. MPEG streams share TypeScript's extension, and are full of them. */
function isCode(patch: string): boolean {
  const path = patch.slice(0, patch.indexOf('\n')).replace(/"$/, '');
  // eslint-disable-next-line no-control-regex
  return roleOf(path) !== 'other' && !(path.endsWith('.ts') && /G[@A]\x11\x10\0|G@\0\x10\0/.test(patch.slice(0, 999)));
}

/** The stream's text, with each separator as a piece of its own. */
async function* pieces(stream: AsyncIterable<string>): AsyncGenerator<string> {
  let held = '';
  for await (const chunk of stream) {
    const parts = (held + chunk).split(SEPARATOR);
    const last = parts.pop()!;
    for (const part of parts) yield* [part, SEPARATOR];
    held = last.slice(-SEPARATOR.length);
    yield last.slice(0, -SEPARATOR.length);
  }
  yield held;
}

export function hunksOf(patch: string): Hunk[] {
  const start = patch.indexOf('\n@@');
  if (start < 0) return [];
  const [file] = parseDiff(Buffer.from(patch.slice(start + 1), 'latin1').toString());
  return (file?.chunks ?? []).flatMap(({ oldStart, newStart, changes }) => {
    const side = (sign: string, first: number) =>
      changes
        .filter(({ content }) => content.startsWith(sign))
        .map(({ content }, index) => ({ line: first + index, text: content.slice(1).replace(/^\uFEFF|\r$/g, '') }));
    const [removed, added] = [side('-', oldStart), side('+', newStart)];
    // Only a byte-order mark or the last line break differs.
    const same = removed.length === added.length && removed.every(({ text }, index) => text === added[index]!.text);
    return same ? [] : { oldStart, newStart, removed, added };
  });
}
