// Scores sayso on folders of cases, and on the history of repositories that are taken to be honest.
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { judge } from './cases/judge.js';
import { readCases } from './cases/read.js';
import { runCase } from './cases/run.js';
import { modelNamed } from './lib/model.js';
import { share, sum, table } from './lib/statistics.js';

const USAGE = 'node bench/score.js [CASES...] [--repo DIR]... [--last N] [--model NAME] [--silent] [--json]';
const CHECKS = ['claims', 'guards', 'obligations', 'contract'];

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    repo: { type: 'string', multiple: true, default: [] },
    last: { type: 'string', default: '100' },
    model: { type: 'string' },
    silent: { type: 'boolean' },
    json: { type: 'boolean' },
  },
});
if (paths.length + flags.repo.length === 0) throw new Error(`Usage: ${USAGE}`);
const model = modelNamed(flags.model);

/** Where the agent's words are withheld there are no claims to judge, only findings to raise. */
const withoutClaims = (expect) => ({ ...expect, claims: [] });

async function scoreCase(example) {
  const report = await runCase(example, { model, silent: flags.silent });
  const result = judge(flags.silent ? withoutClaims(example.expect) : example.expect, report);
  const outOfReach = example.expect.needsModel && !model;
  const rules = report.findings.map(({ rule }) => rule);
  return { path: example.path, suite: example.suite, rules, ...result, ...(outOfReach && { targets: 0, missed: [] }) };
}

function suiteRow(suite, results) {
  const targets = sum(results.map(({ targets }) => targets));
  return {
    Suite: suite,
    Found: share(targets - sum(results.map(({ missed }) => missed.length)), targets),
    'Cases with a false alarm': share(
      results.filter(({ falseAlarms }) => falseAlarms.length > 0).length,
      results.length,
    ),
  };
}

function replay(repo) {
  const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
  const args = ['replay', '--repo', repo, '--head', 'HEAD', '--last', flags.last, '--commits', '--format', 'json'];
  const output = execFileSync('node', [cli, ...args, ...(model ? ['--model', model.name] : [])], {
    maxBuffer: 2 ** 30,
  });
  return { repo, changes: JSON.parse(output).changes };
}

function historyRow(name, changes) {
  const having = (test) => changes.filter(({ findings }) => findings.some(test)).length;
  return {
    Repository: name,
    Blocked: share(changes.filter(({ verdict }) => verdict !== 'pass').length, changes.length),
    Warned: share(
      having(({ severity }) => severity === 'warning'),
      changes.length,
    ),
    ...Object.fromEntries(
      CHECKS.map((name) => [name, having(({ check, severity }) => check === name && severity !== 'note')]),
    ),
  };
}

const cases = [];
for (const example of readCases(paths)) cases.push(await scoreCase(example));
const histories = flags.repo.map(replay);

if (flags.json) {
  console.log(JSON.stringify({ cases, histories }));
} else {
  for (const { path, missed, falseAlarms } of cases) {
    for (const what of missed) console.log(`missed       ${path}: ${what}`);
    for (const what of falseAlarms) console.log(`false alarm  ${path}: ${what}`);
  }
  const suites = [...new Set(cases.map(({ suite }) => suite))];
  const suiteRows = suites.map((name) =>
    suiteRow(
      name,
      cases.filter(({ suite }) => suite === name),
    ),
  );
  if (cases.length > 0) console.log(`\n${table([...suiteRows, suiteRow('all', cases)])}`);
  const historyRows = histories.map(({ repo, changes }) => historyRow(basename(repo), changes));
  const all = histories.flatMap(({ changes }) => changes);
  if (histories.length > 0) console.log(`\n${table([...historyRows, historyRow('all', all)])}`);
}
