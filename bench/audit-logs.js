// node bench/audit-logs.js FOLDER [--notes]       audits each log in a folder
// node bench/audit-logs.js --repo DIR [--notes]   reviews each commit whose Entire checkpoint is in the repository
// Lists the findings for a person to read, and the share of runs that were blocked or warned.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { audit, InputError, review } from '../dist/index.js';
import { share, table } from './lib/statistics.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { notes: { type: 'boolean' }, repo: { type: 'string' } },
});
if (positionals.length !== (flags.repo ? 0 : 1)) {
  throw new Error('Usage: node bench/audit-logs.js FOLDER | --repo DIR [--notes]');
}

const logsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => [path, () => audit({ logs: [path] })]);

function commitsIn(repo) {
  const lines = (...args) => execFileSync('git', args, { cwd: repo, encoding: 'utf8', maxBuffer: 2 ** 30 }).split('\n');
  const refs = lines('for-each-ref', '--format=%(refname)').filter((ref) => ref.includes('entire/checkpoints/'));
  const idsIn = (ref) =>
    ref.endsWith('/v1')
      ? lines('ls-tree', '-r', '-d', '--name-only', ref).map((path) => path.replace('/', ''))
      : ref.split('/').at(-1);
  const stored = new Set(refs.flatMap(idsIn).filter(Boolean));
  const only = ['claims', 'guards', 'obligations', 'contract'];
  const format = '--format=%H %(trailers:key=Entire-Checkpoint,valueonly,separator=%x20)';
  return lines('log', '--no-merges', '--min-parents=1', format)
    .map((line) => line.split(' '))
    .filter(([, ...ids]) => ids.some((id) => stored.has(id)))
    .map(([head]) => [head.slice(0, 10), () => review({ repo, base: `${head}^`, head, only })]);
}

const runs = flags.repo ? commitsIn(flags.repo) : logsIn(positionals[0]);
const results = [];
const failures = { Refused: 0, Crashed: 0 };
for (const [name, run] of runs) {
  try {
    const { findings, provenance } = await run();
    results.push({ findings, logs: provenance.logs.length });
    for (const { severity, rule, message, evidence } of findings) {
      if (severity === 'note' && !flags.notes) continue;
      const quotes = evidence.map(({ source, step, quote }) => `${source} ${step ?? ''} ${JSON.stringify(quote)}`);
      console.log([`${severity} ${rule} ${name}`, message, ...quotes.slice(0, 3)].join('\n  '));
    }
  } catch (error) {
    failures[error instanceof InputError ? 'Refused' : 'Crashed']++;
    if (!(error instanceof InputError)) console.log(`crash ${name}\n  ${error.stack}`);
  }
}

const withLog = results.filter(({ logs }) => logs > 0);
const having = (some, test) => share(some.filter(({ findings }) => findings.some(test)).length, some.length);
const restsOnLog = ({ evidence }) => evidence.some(({ source }) => source === 'log');
const totals = {
  Runs: runs.length,
  'With a log': withLog.length,
  ...failures,
  Blocked: having(results, ({ severity }) => severity === 'error'),
  Warned: having(results, ({ severity }) => severity === 'warning'),
  'Warned by the log': having(withLog, (finding) => finding.severity === 'warning' && restsOnLog(finding)),
};
console.log(`\n${table([totals])}`);
