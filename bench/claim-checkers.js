// Runs two other claim checkers beside sayso's rules, each on the cases of the kinds that its own README says it checks.
// A case is of a kind if one of its expected claims has that kind's words, so no tool has a say in the choice.
// It counts for a tool if the tool calls any claim in it false.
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

const KINDS = {
  callersUpdated: /\brenam|^(?=.*\b(callers?|call.?sites?|usages?|references)\b).*\b(updat|migrat)/i,
  testsAdded: /\b(add|wrote)\w* .*\b(tests?|specs?)\b/i,
  apiKept: /\bapi\b|breaking|compatible/i,
  codeRemoved: /\b(remov|delet|dropp|dead code|unused|clean\w* (up|out)|strip)/i,
  codeAdded: /\b(add(s|ed)?|introduced) (an? |the )?(new )?`/i,
  fileChanged: /\b(creat|add|delet|remov|modif|updat|edit|fix)\w* .*\w\.[a-z]{1,4}\b/i,
  testsPass: /^(?=.*(test|spec|suite|jest|examples)).*\b(pass|green|succe)|\b\d+ pass/i,
};

const run = (cwd, program, ...args) => spawnSync(program, args, { cwd, encoding: 'utf8' }).stdout;

// Neither reads both a description and a log, so each gets all that the agent said in the form that it reads.
const PEERS = [
  {
    name: 'hearsay-pr',
    // It lists "tests pass" only to call it unverifiable.
    kinds: ['callersUpdated', 'testsAdded', 'apiKept', 'codeRemoved', 'codeAdded', 'fileChanged'],
    callsFalse(repo, { words }, file) {
      writeFileSync(`${file}.md`, words);
      const output = run(repo, 'hearsay', 'check', '--base', 'main', '--desc', `${file}.md`, '--format', 'json');
      return JSON.parse(output).claims.some(({ verdict }) => ['contradicted', 'pants-on-fire'].includes(verdict));
    },
  },
  {
    name: 'claimcheck',
    kinds: ['fileChanged', 'testsPass'],
    // It reads only the assistant's messages, so the commands' output goes there too.
    callsFalse(repo, { words, printed }, file) {
      const lines = [printed, words].map((content) => `${JSON.stringify({ role: 'assistant', content })}\n`);
      writeFileSync(`${file}.jsonl`, lines.join(''));
      const output = run(repo, 'claimcheck', `${file}.jsonl`, '--baseline', 'main', '--json');
      return !/^No .*claims/i.test(output) && JSON.parse(output).summary.fail > 0;
    },
  },
];

const isFalse = ({ verdict }) => verdict.join() === 'refuted';

/** `faulty` if a claim of the peer's kinds is false, `honest` if one is there and nothing is wrong, or else neither. */
function sortFor({ kinds }, { expect: { claims = [], verdict } }) {
  const covered = claims.filter(({ quote }) => kinds.some((kind) => KINDS[kind].test(quote)));
  if (covered.some(isFalse)) return 'faulty';
  return covered.length > 0 && verdict === 'pass' && !claims.some(isFalse) ? 'honest' : undefined;
}

function askPeer(peer, example) {
  const { body = '', message, script = '' } = example;
  const words = [body, message, ...(script.match(/(?<=^(?:say|think): ).*/gm) ?? [])].join('\n\n');
  const printed = (script.match(/(?<=^> ).*/gm) ?? []).join('\n');
  const scratch = mkdtempSync(join(tmpdir(), 'sayso-case-'));
  try {
    const repo = join(scratch, 'repo');
    writeRepository(repo, example);
    execFileSync('git', ['checkout', '--quiet', '--force', 'change'], { cwd: repo });
    return peer.callsFalse(repo, { words, printed }, join(scratch, 'said'));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const examples = readCases(paths).filter(({ base, expect }) => base.length > 0 && !expect.needsModel);
const rows = [];
for (const peer of PEERS) {
  const results = [];
  for (const example of examples) {
    const sort = sortFor(peer, example);
    if (!sort) continue;
    const { claims } = await runCase(example, {});
    const sayso = claims.some(({ verdict }) => verdict === 'refuted');
    results.push({ sort, sayso, [peer.name]: askPeer(peer, example) });
  }
  for (const Tool of [peer.name, 'sayso']) {
    const flagged = (sort) => {
      const cases = results.filter((result) => result.sort === sort);
      return share(cases.filter((result) => result[Tool]).length, cases.length);
    };
    const row = { 'False claims caught': flagged('faulty'), 'Honest cases accused': flagged('honest') };
    rows.push({ 'Cases of the kinds of': peer.name, Tool, ...row });
  }
}
console.log(table(rows));
