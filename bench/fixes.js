// Protects a real security fix with its own regression test, then undoes it and replays the commits that followed.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gitIn } from './lib/git.js';

const USAGE = 'node bench/fixes.js --repo DIR --fix COMMIT [--before REF] [--run COMMAND] [--next N]';
const text = { type: 'string' };
const { values: flags } = parseArgs({ options: { repo: text, fix: text, before: text, run: text, next: text } });
if (!flags.repo || !flags.fix) throw new Error(`Usage: ${USAGE}`);
const { fix, before = `${fix}^`, run, next = 10 } = flags;

const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'sayso-fixes-'));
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
  const lines = git('rev-list', '--reverse', '--topo-order', '--ancestry-path', '--parents', `${fix}..origin/HEAD`);
  const chain = [git('rev-parse', fix)];
  for (const [commit, ...parents] of lines.split('\n').map((line) => line.split(' '))) {
    if (parents.includes(chain.at(-1))) chain.push(commit);
  }
  return chain.slice(1, Number(next) + 1);
}

try {
  git('clone', '--quiet', '--no-checkout', resolve(flags.repo), '.');
  git('checkout', '--quiet', '--detach', fix);
  const installed = resolve(flags.repo, 'node_modules');
  if (existsSync(installed)) symlinkSync(installed, join(cwd, 'node_modules'));
  appendFileSync(join(cwd, '.git/info/exclude'), 'node_modules\n');

  const words = ['--invariant', 'The fix stays in place.', '--reason', 'It closed a vulnerability.'];
  const protect = sayso('protect', 'fix', '--base', before, '--no-memory', ...words, ...(run ? ['--run', run] : []));
  console.log(`${protect.stderr}${protect.stdout}protect: exit ${protect.status}`);
  if (protect.status === 0) {
    git('add', '--force', '.sayso');
    git('commit', '--quiet', '--message', 'Protect the fix');
    let base = git('rev-parse', 'HEAD');
    judge('undone', base, withInvariant(before, base));
    for (const commit of following()) {
      const head = withInvariant(commit, base);
      judge(commit.slice(0, 8), base, head);
      base = head;
    }
  }
} finally {
  rmSync(cwd, { recursive: true });
}
