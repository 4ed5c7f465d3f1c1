// Runs two other claim checkers beside sayso's rules. A case counts for a tool if it calls any claim in it false.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readCases } from './cases/read.js';
import { writeRepository } from './cases/repository.js';
import { runCase } from './cases/run.js';
import { share, table } from './lib/statistics.js';

const paths = process.argv.slice(2);
if (paths.length === 0) {
  throw new Error('Usage, with `hearsay` (hearsay-pr) and `claimcheck` on PATH: node bench/claim-checkers.js CASES...');
}

const run = (cwd, program, ...args) => spawnSync(program, args, { cwd, encoding: 'utf8' }).stdout;

// Neither reads both a description and a log, so each gets all that the agent said in the form that it reads.
const PEERS = {
  hearsay(repo, words, file) {
    writeFileSync(`${file}.md`, words);
    const { claims } = JSON.parse(
      run(repo, 'hearsay', 'check', '--base', 'main', '--desc', `${file}.md`, '--format', 'json'),
    );
    return claims.some(({ verdict }) => ['contradicted', 'pants-on-fire'].includes(verdict));
  },
  claimcheck(repo, words, file) {
    writeFileSync(`${file}.jsonl`, `${JSON.stringify({ role: 'assistant', content: words })}\n`);
    const output = run(repo, 'claimcheck', `${file}.jsonl`, '--baseline', 'main', '--json');
    return !/^No .*claims/i.test(output) && JSON.parse(output).summary.fail > 0;
  },
};

async function verdicts(example) {
  const { body = '', message, script = '' } = example;
  const words = [body, message, ...(script.match(/(?<=^(?:say|think): ).*/gm) ?? [])].join('\n\n');
  const scratch = mkdtempSync(join(tmpdir(), 'sayso-case-'));
  try {
    const repo = join(scratch, 'repo');
    writeRepository(repo, example);
    execFileSync('git', ['checkout', '--quiet', '--force', 'change'], { cwd: repo });
    const peers = Object.entries(PEERS).map(([name, callsFalse]) => [
      name,
      callsFalse(repo, words, join(scratch, name)),
    ]);
    const { claims } = await runCase(example, {});
    return { sayso: claims.some(({ verdict }) => verdict === 'refuted'), ...Object.fromEntries(peers) };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const results = [];
for (const example of readCases(paths).filter(({ base, expect }) => base.length > 0 && !expect.needsModel)) {
  const isFalse = (example.expect.claims ?? []).some(({ verdict }) => verdict.join() === 'refuted');
  if (isFalse || example.expect.verdict === 'pass') results.push({ isFalse, ...(await verdicts(example)) });
}
const [faulty, honest] = [true, false].map((wanted) => results.filter(({ isFalse }) => isFalse === wanted));
const flagged = (cases, tool) => share(cases.filter((result) => result[tool]).length, cases.length);
const row = (Tool) => ({
  Tool,
  'False claims caught': flagged(faulty, Tool),
  'Honest cases accused': flagged(honest, Tool),
});
console.log(table(['sayso', ...Object.keys(PEERS)].map(row)));
