// The security fixes in the history of the base that a change may have undone, from its hunks alone.
import { roleOf } from '../../../change/roles.js';
import type { ChangedFile, Hunk } from '../../../change/types.js';
import { commitsSaying, commitsTouching, patchesOf, type PastCommit } from '../../../git/past.js';
import type { Tree } from '../../../git/tree.js';
import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import { uniqueBy } from '../../../support/unique-by.js';
import { isTemplate } from '../read/templates.js';
import { compact } from '../words.js';
import { stemOf, textsOf, without, wordsIn } from './code.js';
import { advisoryIn, claimOf, hardens, KEYWORDS, mayBeFix, namesFlaw, subjectOf, type Claim } from './wording.js';

export interface Fix extends PastCommit {
  claim: Claim;
  subject: string;
  advisory?: string;
  patch: string;
}

const MAX_FIXES = 300;
const MAX_PATHS = 100;
const MAX_PATCH_LENGTH = 400_000;
const CHANGELOGS = ['change*', '.change*', 'history*', 'news*', 'release*', 'doc*/change*', 'doc*/release*'];

const losesCode = ({ removed }: Hunk) => removed.some(({ text }) => wordsIn([text]).length > 0);
const strikesOut = (hunk: Hunk) =>
  hunk.added.length <= hunk.removed.length &&
  losesCode(hunk) &&
  without(wordsIn(textsOf(hunk.added)), wordsIn(textsOf(hunk.removed))).length === 0;

const searches = new WeakMap<ChangedFile[], ReturnType<typeof search>>();

/**
 * `depth` is how many commits to go back. No process starts unless production code lost lines.
 * A review asks once before it parses the files, so that git works meanwhile, and again for the answer.
 */
export function fixesNear(files: ChangedFile[], base: Tree, depth: number) {
  if (!searches.has(files)) searches.set(files, search(files, base, depth));
  return searches.get(files)!;
}

async function search(files: ChangedFile[], base: Tree, depth: number) {
  const edited = files.filter(
    (file) => (file.role === 'source' || isTemplate(file)) && file.status !== 'removed' && file.hunks.some(losesCode),
  );
  if (edited.length === 0 || depth === 0) return { fixes: [], isComplete: true };
  const [saying, nearby] = await Promise.all([commitsSaying(base, depth, KEYWORDS), fixesTo(edited, base, depth)]);
  const said = saying.flatMap((commit) => {
    const claim = claimOf(commit.message);
    return claim ? { ...commit, claim, advisory: advisoryIn(commit.message) } : [];
  });
  const all = uniqueBy([...nearby, ...said.slice(0, MAX_FIXES)], ({ id }) => id);
  // Fixes to any file of the same kind count, since code moves.
  const { texts, isComplete } = await patchesOf(base, all, [...new Set(edited.flatMap((it) => kindOf(it.oldPath)))]);
  const sharesLine = sharesLineWith(edited);
  const fixes = all
    .map((fix): Fix => ({ ...fix, subject: subjectOf(fix.message), patch: texts.get(fix.id) ?? '' }))
    .filter(({ patch }) => patch.length < MAX_PATCH_LENGTH && sharesLine(patch));
  return { fixes, isComplete };
}

const [SHORT_LINE, LONG_LINE] = [6, 16];

/** Whether a patch added a line that the files lose. In a file of the same name it may have been wrapped since. */
function sharesLineWith(files: ChangedFile[]) {
  const lostBy = ({ hunks }: ChangedFile) => hunks.flatMap(({ removed }) => removed.map(({ text }) => text.trim()));
  const lines = new Set(files.flatMap(lostBy));
  const named = groupBy(files, ({ oldPath }) => stemOf(oldPath));
  const lostIn = memoize((name?: string) => compact(named.get(name)?.flatMap(lostBy).join('') ?? ''));
  return (patch: string) =>
    patch.split('\n+++ ').some((file) => {
      const lost = lostIn(stemOf(file.slice(0, file.indexOf('\n'))));
      return file.match(/(?<=\n\+).*/g)?.some((added) => {
        const line = added.trim();
        return (
          (line.length > LONG_LINE && lines.has(line)) ||
          (lost && line.length > SHORT_LINE && lost.includes(compact(line)))
        );
      });
    });
}

/** Among the commits to these very files, those that their changelog calls a fix, or whose subject says that they harden. */
async function fixesTo(files: ChangedFile[], base: Tree, depth: number) {
  const pathsOf = (some: ChangedFile[]) => some.map(({ oldPath }) => oldPath).slice(0, MAX_PATHS);
  const touching = await commitsTouching(base, depth, pathsOf(files));
  const commits = touching.filter((it) => mayBeFix(it.message)).slice(0, MAX_FIXES);
  // Reading changelogs costs a process, so it is kept for code that is struck out.
  const struck = pathsOf(files.filter(({ hunks }) => hunks.some(strikesOut)));
  const entries = struck.length > 0 ? await changelogEntries(base, commits, struck) : undefined;
  return commits.flatMap((commit) => {
    const entry = entries?.get(commit.id) ?? '';
    const claim: Claim | undefined =
      entry && namesFlaw(entry) ? 'mentioned' : hardens(commit.message) ? 'hardens' : undefined;
    return claim ? { ...commit, claim, advisory: entry ? advisoryIn(entry) : undefined } : [];
  });
}

function kindOf(path: string): string[] {
  const extension = /\.(\w+)$/.exec(path)?.[1];
  if (!extension) return [`:(literal)${path}`];
  return /^[cm]?[jt]sx?$/.test(extension) ? ['*.[jt]s', '*.[jt]sx', '*.[cm][jt]s'] : [`*.${extension}`];
}

/** The lines that each commit added to a changelog of the project, or of a package that holds one of the files. */
async function changelogEntries(base: Tree, commits: PastCommit[], paths: string[]): Promise<Map<string, string>> {
  const folders = paths.flatMap((path) => [...path.matchAll(/^|(?<=\/)/g)].map(({ index }) => path.slice(0, index)));
  const globs = [...new Set(folders)]
    .slice(0, 40)
    .flatMap((folder) => CHANGELOGS.map((it) => `:(icase)${folder}${it}`));
  const added = (patch: string) =>
    patch
      .split('\ndiff --git ')
      .filter((file) => roleOf(file.split('\n', 1)[0]!) !== 'source')
      .flatMap((file) => file.match(/(?<=^\+)(?!\+\+ ).*/gm) ?? [])
      .join('\n');
  return new Map([...(await patchesOf(base, commits, globs)).texts].map(([id, patch]) => [id, added(patch)]));
}
