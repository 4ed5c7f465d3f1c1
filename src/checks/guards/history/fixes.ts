// The security fixes in the history of the base, with what each put in and took out.
import parseDiff from 'parse-diff';
import { roleOf } from '../../../change/roles.js';
import { commitsTouching, pastCommits, patchesOf, type PastCommit } from '../../../git/past.js';
import type { Tree } from '../../../git/tree.js';
import { runsOf, without } from './code.js';
import { advisoryIn, claimOf, mayBeFix, namesFlaw, subjectOf, type Claim } from './wording.js';

/** What a fix did to one file, as runs of tokens. */
export interface Mend {
  fix: Fix;
  path: string;
  put: Set<string>;
  took: Set<string>;
  /** The lines that it replaced, and those that stood around its own. */
  replaced: string[];
  context: string[];
}

export interface Fix extends PastCommit {
  subject: string;
  advisory?: string;
}

const MAX_FIXES = 300;
/** A commit that adds more lines of production code than this is a feature, whatever it says. */
const MAX_ADDED: Record<Claim, number> = { stated: 400, mentioned: 150 };
const MAX_PATCH_LENGTH = 400_000;

const CHANGELOGS = ['change*', '.change*', 'history*', 'news*', 'release*', 'doc*/change*', 'doc*/release*'];

interface Search {
  base: Tree;
  /** How many commits to go back. */
  depth: number;
  /** The files that lost code. Fixes to any file of the same kind count, since code moves. */
  paths: string[];
  /** Those of them whose commits are worth reading the changelog of. */
  struckPaths: string[];
  /** Whether a patch is worth reading. */
  isRelevant: (patch: string) => boolean;
}

export async function pastMends({ base, depth, paths, struckPaths, isRelevant }: Search) {
  const [commits, touching] = await Promise.all([
    pastCommits(base, depth),
    struckPaths.length > 0 ? commitsTouching(base, struckPaths, depth) : new Set<string>(),
  ]);
  const others = commits.filter(({ id, message }) => touching.has(id) && mayBeFix(message)).slice(0, MAX_FIXES);
  const entries = await changelogEntries(base, others, struckPaths);
  const fixes = commits
    .flatMap((commit) => {
      const entry = entries.get(commit.id) ?? '';
      const claim = claimOf(commit.message) ?? (namesFlaw(entry) ? 'mentioned' : undefined);
      const advisory = claim && advisoryIn(`${commit.message}\n${entry}`);
      return claim ? { ...commit, claim, advisory, subject: subjectOf(commit.message) } : [];
    })
    .slice(0, MAX_FIXES);
  const { texts, isComplete } = await patchesOf(base, fixes, [...new Set(paths.flatMap(kindOf))]);
  const mends = fixes.flatMap((fix) => {
    const patch = texts.get(fix.id) ?? '';
    return patch.length < MAX_PATCH_LENGTH && isRelevant(patch) ? mendsIn(patch, fix, MAX_ADDED[fix.claim]) : [];
  });
  return { mends, isComplete };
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

function mendsIn(patch: string, fix: Fix, maxAdded: number): Mend[] {
  const files = parseDiff(patch).filter(({ to = '' }) => roleOf(to) !== 'test' && roleOf(to) !== 'docs');
  if (files.reduce((sum, { additions }) => sum + additions, 0) > maxAdded) return [];
  const read = files.map(({ to: path = '', chunks }) => {
    // Each block is the lines that differ between two that stay.
    const blocks = chunks.flatMap(({ changes }) =>
      changes
        .map(({ content }) => content)
        .join('\n')
        .split(/^ .*\n?/m),
    );
    const side = (sign: string, text: string) =>
      text.split('\n').flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
    const runs = (sign: string) => blocks.flatMap((block) => runsOf(side(sign, block)));
    const context = chunks.flatMap(({ changes }) => changes.flatMap(({ content }) => side(' ', content)));
    const [added, removed] = [runs('+'), runs('-')];
    const [put, took] = [without(added, removed), without(removed, added)];
    return { path, put, took, replaced: blocks.flatMap((block) => side('-', block)), context };
  });
  return read.map((file) => {
    // What it only brought over from another file is no part of the fix.
    const brought = read.flatMap((it) => (it !== file && it.took.length > it.put.length ? it.took : []));
    return { ...file, fix, put: new Set(without(file.put, brought)), took: new Set(file.took) };
  });
}
