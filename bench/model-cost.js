// Measures what a review asks of a model: tokens, calls one after another, and the cost of a second push.
// The endpoint is a loopback mock, so this says nothing of accuracy.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { review } from '../dist/index.js';
import { gitIn } from './lib/git.js';
import { loopback } from './lib/loopback.js';
import { idleAnswer } from './lib/mock-reviewer.js';
import { median, sum, table } from './lib/statistics.js';

const USAGE = 'node bench/model-cost.js --repo DIR [--head REF] [--last N]';
/** Long enough for all requests of one round to be under way before the first is answered. */
const LATENCY_MS = 300;
const FUNCTIONS = { fewest: 8, most: 12 };

const { values: flags } = parseArgs({
  options: {
    repo: { type: 'string' },
    head: { type: 'string', default: 'HEAD' },
    last: { type: 'string', default: '30' },
  },
});
if (!flags.repo) throw new Error(`Usage: ${USAGE}`);

let answered = [];
const server = await loopback(async (request, response) => {
  const body = JSON.parse(await text(request));
  const depth = 1 + Math.max(0, ...answered);
  await sleep(LATENCY_MS);
  answered.push(depth);
  const sent = body.messages.map(({ content }) => content).join('') + JSON.stringify(body.response_format);
  const usage = { prompt_tokens: Math.ceil(sent.length / 4), completion_tokens: 1 };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(idleAnswer(body)) } }], usage }));
});

const scratch = mkdtempSync(join(tmpdir(), 'sayso-cost-'));
const clone = join(scratch, 'repo');
execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', flags.repo, clone]);
const git = gitIn(clone);

async function cost(commit, head) {
  answered = [];
  const baseUrl = `${server.url}/v1`;
  const model = { name: 'mock', baseUrl, apiKey: 'mock', cacheDir: join(scratch, commit) };
  const { usage, symbols, gaps } = await review({ repo: clone, base: `${commit}^`, head, model, only: ['claims'] });
  return { tokens: usage.inputTokens, calls: usage.calls, inARow: Math.max(0, ...answered), symbols, gaps };
}

/** A second commit that adds a line to the function of median length, with a message of its own. */
function secondPush(commit, functions) {
  const bySize = functions.toSorted((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine));
  const { file, endLine } = bySize[bySize.length >> 1];
  git('checkout', '--quiet', '--force', '--detach', commit);
  const lines = readFileSync(join(clone, file), 'utf8').split('\n');
  const indent = /^\s*/.exec(lines[endLine - 1])[0];
  writeFileSync(join(clone, file), lines.toSpliced(endLine - 1, 0, `${indent}audit();`).join('\n'));
  git('-c', 'user.name=bench', '-c', 'user.email=bench@localhost', 'commit', '-qam', 'Address the review');
  return git('rev-parse', 'HEAD');
}

const isProduction = ({ kind, change, file, startLine, endLine }) =>
  /function|method/.test(kind) && change !== 'removed' && endLine > startLine && !/test|spec|dist\//i.test(file);

try {
  const tip = execFileSync('git', ['rev-parse', flags.head], { cwd: flags.repo, encoding: 'utf8' }).trim();
  const commits = git('rev-list', '--min-parents=1', '--max-parents=1', '-n', flags.last, tip).split('\n');
  const firsts = [];
  const ratios = [];
  for (const commit of commits) {
    const first = await cost(commit, commit);
    firsts.push(first);
    const functions = first.symbols.filter(isProduction);
    if (functions.length < FUNCTIONS.fewest || functions.length > FUNCTIONS.most) continue;
    ratios.push((await cost(commit, secondPush(commit, functions))).tokens / first.tokens);
  }
  const of = (key) => firsts.map((first) => first[key]);
  const percent = (ratio) => `${Math.round(100 * ratio)}%`;
  const rows = {
    Commits: commits.length,
    'Input tokens (characters ÷ 4), sum': sum(of('tokens')),
    'Input tokens, median': median(of('tokens')),
    'Calls, median': median(of('calls')),
    'Calls one after another, median and most': `${median(of('inARow'))}, ${Math.max(...of('inARow'))}`,
    'Reviews that left something unread': firsts.filter(({ gaps }) => gaps.length > 0).length,
    [`Second push to one of ${FUNCTIONS.fewest} to ${FUNCTIONS.most} functions, as a share of the first`]:
      ratios.length > 0
        ? `median ${percent(median(ratios))}, most ${percent(Math.max(...ratios))}, of ${ratios.length}`
        : 'no such commit',
  };
  console.log(table(Object.entries(rows).map(([Measure, Value]) => ({ Measure, Value }))));
} finally {
  server.close();
  rmSync(scratch, { recursive: true, force: true });
}
