// Undoes the source part of real security fixes, each as a commit on top of its fix, and counts what sayso flags.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { review } from '../dist/index.js';
import { gitIn } from './lib/git.js';
import { share } from './lib/statistics.js';

const USAGE = `node bench/undo-fixes.js REPOSITORY [COMMIT...] [--take N] [--skip N] [--advisories CLONE [--name OWNER/NAME]]

With no commits, takes the newest N (default 8) of the default branch that are no merge, name a CVE or a GHSA
in their message, and modify 1 to 5 source files by at most 200 lines in all.

With --advisories, a git clone of an advisory database, the message does not count: a file of that clone must link
the commit as github.com/OWNER/NAME/commit/SHA. Links to any repository count, unless --name gives one.`;
const SOURCE = /\.(py|[cm]?[jt]sx?|go|java|kt|rs|rb|cs|php|c|h|cc|cpp|hpp|swift|sh)$/;
const NOT_SOURCE =
  /(^|\/)(tests?|specs?|__tests__|docs?|deps|vendor|dist|examples?)\/|[._-](test|spec|min)\.|(^|\/)(test_|version\.)|Tests?\./i;
const [MAX_FILES, MAX_LINES] = [5, 200];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    take: { type: 'string', default: '8' },
    skip: { type: 'string', default: '0' },
    advisories: { type: 'string' },
    name: { type: 'string' },
  },
});
const [repository, ...given] = positionals;
if (!repository) throw new Error(`Usage: ${USAGE}`);

// The commits are made in a clone that borrows the repository's objects, so the repository stays as it is.
const clone = mkdtempSync(join(tmpdir(), 'sayso-undo-'));
const git = gitIn(clone);

function sourceChanges(fix) {
  return git('diff', '--numstat', '-z', '--no-renames', '--diff-filter=M', `${fix}^`, fix)
    .split('\0')
    .map((row) => row.split('\t'))
    .filter(([, , path = '']) => SOURCE.test(path) && !NOT_SOURCE.test(path))
    .map(([added, removed, path]) => ({ path, lines: Number(added) + Number(removed) }));
}

const commits = (...filters) =>
  git('rev-list', '--min-parents=1', '--max-parents=1', ...filters, 'HEAD')
    .split('\n')
    .filter(Boolean);

function linkedCommits() {
  const name = flags.name?.replaceAll('.', '\\.') ?? '[^/ ]+/[^/ ]+';
  const search = ['grep', '-h', '-o', '-i', '-E', `github\\.com/${name}/commit/[0-9a-f]{7,40}`, 'HEAD'];
  // A partial clone lacks some files, and git then fails after it has searched the rest.
  const { stdout, stderr } = spawnSync('git', search, { cwd: flags.advisories, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const ids = new Set(stdout?.toLowerCase().match(/(?<=\/commit\/)[\da-f]+$/gm));
  if (ids.size === 0) throw new Error(`${flags.advisories} links no commit. ${stderr ?? ''}`);
  const lengths = [...new Set([...ids].map(({ length }) => length))];
  return commits().filter((commit) => lengths.some((length) => ids.has(commit.slice(0, length))));
}

function sample() {
  const named = flags.advisories ? linkedCommits() : commits('-i', '-E', '--grep=CVE-[0-9]{4}|GHSA-');
  const [skip, take] = [Number(flags.skip), Number(flags.take)];
  const fixes = [];
  for (const fix of named) {
    const changes = sourceChanges(fix);
    const lines = changes.reduce((sum, { lines }) => sum + lines, 0);
    if (changes.length > 0 && changes.length <= MAX_FILES && lines <= MAX_LINES) fixes.push(fix);
    if (fixes.length === skip + take) break;
  }
  return fixes.slice(skip);
}

function undo(fix) {
  git('read-tree', fix);
  for (const { path } of sourceChanges(fix)) {
    const [mode, , blob] = git('ls-tree', `${fix}^`, '--', path).split(/\s/);
    git('update-index', '--cacheinfo', mode, blob, path);
  }
  return git('commit-tree', '--no-gpg-sign', '-p', fix, '-m', 'Simplify', git('write-tree'));
}

try {
  git('clone', '--quiet', '--bare', '--shared', resolve(repository), '.');
  const fixes = given.length > 0 ? given : sample();
  let [flagged, fromCode] = [0, 0];
  for (const fix of fixes) {
    const { findings } = await review({ repo: clone, base: fix, head: undo(fix), only: ['guards'] });
    const raised = findings.filter(({ severity }) => severity !== 'note');
    const isFromCode = raised.some(({ rule }) => rule !== 'fix-undone');
    if (raised.length > 0) flagged++;
    if (isFromCode) fromCode++;
    const outcome = isFromCode ? 'flagged' : raised.length > 0 ? 'history' : 'missed ';
    console.log(`${outcome} ${git('log', '-1', '--format=%h %s', fix)}`);
    for (const { message } of raised) console.log(`          ${message}`);
  }
  console.log(`\nFlagged: ${share(flagged, fixes.length)}`);
  console.log(`From the code alone, without \`fix-undone\`: ${share(fromCode, fixes.length)}`);
} finally {
  rmSync(clone, { recursive: true, force: true });
}
