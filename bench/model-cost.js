// Measures what a review asks of a model: tokens, calls one after another, and the cost of a second push.
// The endpoint is a loopback mock, so this says nothing of accuracy.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { review } from '../dist/index.js';
import { generateChange } from './lib/generated-change.js';
import { gitIn } from './lib/git.js';
import { loopback } from './lib/loopback.js';
import { idleAnswer } from './lib/mock-reviewer.js';
import { median, sum, table } from './lib/statistics.js';

// npm install --prefix .tools --ignore-scripts gpt-tokenizer
// node bench/model-cost.js [--repo DIR] [--skip N] [--last N]       With no repository, a change is generated.
const { values: flags } = parseArgs({
  options: {
    repo: { type: 'string' },
    skip: { type: 'string', default: '0' },
    last: { type: 'string', default: '30' },
  },
});

/** Long enough for all requests of one round to be under way before the first is answered. */
const LATENCY_MS = 300;
const FUNCTIONS = { fewest: 8, most: 12 };
/** The message of the second commit. The mock takes any sentence that reaches it for a claim. */
const MESSAGES = {
  'no new claim': () => 'Address the review',
  'a new claim': (name) => `Make \`${name}\` leave an audit record when it ends`,
};

const { countTokens } = createRequire(join(import.meta.dirname, '../.tools/'))('gpt-tokenizer/encoding/o200k_base');

let answered = [];
const server = await loopback(async (request, response) => {
  const body = JSON.parse(await text(request));
  const depth = 1 + Math.max(0, ...answered);
  await sleep(LATENCY_MS);
  answered.push(depth);
  const sent = body.messages.map(({ content }) => content).join('\n') + JSON.stringify(body.response_format);
  const usage = { prompt_tokens: countTokens(sent, { disallowedSpecial: new Set() }), completion_tokens: 1 };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(idleAnswer(body)) } }], usage }));
});

const scratch = mkdtempSync(join(tmpdir(), 'sayso-cost-'));
const clone = join(scratch, 'repo');
const git = gitIn(clone);

async function cost(commit, head, only, cacheDir) {
  answered = [];
  const model = { name: 'mock', baseUrl: `${server.url}/v1`, apiKey: 'mock', cacheDir };
  const { usage, symbols, gaps } = await review({ repo: clone, base: `${commit}^`, head, model, only });
  return { tokens: usage.inputTokens, calls: usage.calls, inARow: Math.max(0, ...answered), symbols, gaps };
}

/** A second commit that adds a line to the function of median length. */
function secondPush(commit, functions, message) {
  const bySize = functions.toSorted((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine));
  const { file, name, endLine } = bySize[bySize.length >> 1];
  git('checkout', '--quiet', '--force', '--detach', commit);
  const lines = readFileSync(join(clone, file), 'utf8').split('\n');
  const indent = /^\s*/.exec(lines[endLine - 1])[0];
  writeFileSync(join(clone, file), lines.toSpliced(endLine - 1, 0, `${indent}audit();`).join('\n'));
  git('commit', '--quiet', '--all', '--message', message(name));
  return git('rev-parse', 'HEAD');
}

/** Each kind of second push, as a share of the first. The audit is left out, since an unchanged log would flatter it. */
async function shares(commit, functions) {
  const cache = join(scratch, commit);
  const first = await cost(commit, commit, ['claims'], cache);
  const found = {};
  for (const [kind, message] of Object.entries(MESSAGES)) {
    cpSync(cache, cache + kind, { recursive: true });
    const second = await cost(commit, secondPush(commit, functions, message), ['claims'], cache + kind);
    found[kind] = Math.round((100 * second.tokens) / first.tokens);
  }
  return found;
}

const isProduction = ({ kind, change, file, startLine, endLine }) =>
  /function|method/.test(kind) && change !== 'removed' && endLine > startLine && !/test|spec|dist\//i.test(file);

try {
  const source = flags.repo ?? generateChange(join(scratch, 'generated'));
  execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', source, clone]);
  const range = ['--min-parents=1', '--max-parents=1', '--skip', flags.skip, '-n', flags.last];
  const firsts = [];
  const seconds = [];
  for (const commit of git('rev-list', ...range, 'HEAD').split('\n')) {
    const first = await cost(commit, commit, ['claims', 'obligations']);
    firsts.push(first);
    const functions = first.symbols.filter(isProduction);
    if (functions.length >= FUNCTIONS.fewest && functions.length <= FUNCTIONS.most) {
      seconds.push(await shares(commit, functions));
    }
  }
  const of = (key, results = firsts) => results.map((result) => result[key]);
  const spread = (percents) => (percents.length > 0 ? `median ${median(percents)}% of ${percents.join(', ')}` : 'none');
  const rows = [
    ['Commits', firsts.length],
    ['Input tokens, sum and median', `${sum(of('tokens'))}, ${median(of('tokens'))}`],
    ['Calls, median', median(of('calls'))],
    ['Calls one after another, median and most', `${median(of('inARow'))}, ${Math.max(...of('inARow'))}`],
    ['Reviews that left something unread', firsts.filter(({ gaps }) => gaps.length > 0).length],
    ...Object.keys(MESSAGES).map((kind) => [
      `Second push to one of ${FUNCTIONS.fewest} to ${FUNCTIONS.most} functions, with ${kind}`,
      spread(of(kind, seconds)),
    ]),
  ];
  console.log(table(rows.map(([Measure, Value]) => ({ Measure, Value }))));
} finally {
  server.close();
  rmSync(scratch, { recursive: true, force: true });
}
