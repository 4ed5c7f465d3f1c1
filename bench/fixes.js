// Protects a real security fix with its own regression test, then undoes it and replays the commits that followed.
// DIR is a clone to spare, with the tests' dependencies installed. It is left at the fix.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gitIn } from './lib/git.js';

const USAGE = 'node bench/fixes.js --repo DIR --fix COMMIT [--before REF] [--run COMMAND] [--next N]';
const text = { type: 'string' };
const { values: flags } = parseArgs({ options: { repo: text, fix: text, before: text, run: text, next: text } });
if (!flags.repo || !flags.fix) throw new Error(`Usage: ${USAGE}`);
const { fix, before = `${fix}^`, run, next = 10 } = flags;

const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const cwd = flags.repo;
const git = gitIn(cwd);
const sayso = (...args) => spawnSync('node', [cli, ...args], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });

/** A commit on top of `parent` with the files of `source` and the parent's invariant. */
function withInvariant(source, parent) {
  git('read-tree', source);
  git('read-tree', '--prefix=.sayso', `${parent}:.sayso`);
  return git('commit-tree', '-p', parent, '-m', 'Replay', git('write-tree'));
}

function judge(title, base, head) {
  const report = JSON.parse(sayso('test', '--base', base, '--head', head, '--format', 'json').stdout);
  const [{ status, detail }] = report.boundary;
  const rules = report.findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
  console.log(`${title}: ${report.verdict}, ${status}. ${detail} ${rules.join(' ')}`);
}

/** The commits after the fix, each a child of the one before. */
function following() {
  const range = ['--reverse', '--topo-order', '--ancestry-path', '--parents', `${fix}..origin/HEAD`];
  const chainIn = (...flags) => {
    const chain = [git('rev-parse', fix)];
    for (const line of git('rev-list', ...flags, ...range).split('\n')) {
      const [commit, ...parents] = line.split(' ');
      if (parents.includes(chain.at(-1))) chain.push(commit);
    }
    return chain.slice(1, Number(next) + 1);
  };
  const isOnMainLine = git('rev-list', '--first-parent', 'origin/HEAD').includes(git('rev-parse', fix));
  return isOnMainLine ? chainIn('--first-parent') : chainIn();
}

if (git('status', '--porcelain', '--untracked-files=no')) throw new Error(`${cwd} has uncommitted edits.`);
git('checkout', '--quiet', '--detach', fix);
const words = ['--invariant', 'The fix stays in place.', '--reason', 'It closed a vulnerability.'];
const protect = sayso('protect', 'fix', '--base', before, '--no-memory', ...words, ...(run ? ['--run', run] : []));
console.log(`${protect.stderr}${protect.stdout}protect: exit ${protect.status}`);
if (protect.status === 0) {
  git('add', '--force', '.sayso');
  git('commit', '--quiet', '--message', 'Protect the fix');
  const protectedFix = git('rev-parse', 'HEAD');
  try {
    judge('undone', protectedFix, withInvariant(before, protectedFix));
    let base = protectedFix;
    for (const commit of following()) {
      const head = withInvariant(commit, base);
      judge(commit.slice(0, 8), base, head);
      base = head;
    }
  } finally {
    git('read-tree', '--reset', protectedFix);
    git('checkout', '--quiet', '--detach', fix);
  }
}
