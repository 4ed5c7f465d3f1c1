// Runs sayso beside Danger and Open Code Review on the same commits. Models are a loopback mock that finds
// nothing, so this measures time, memory and the size of prompts, never quality.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { gitIn } from './lib/git.js';
import { loopback } from './lib/loopback.js';
import { idleAnswer } from './lib/mock-reviewer.js';
import { median, sum, table } from './lib/statistics.js';

const USAGE = `npm install --prefix .tools --ignore-scripts danger @alibaba-group/open-code-review gpt-tokenizer
node bench/peers.js --repo DIR [--last N]`;
const RUNS = 3;

const { values: flags } = parseArgs({ options: { repo: { type: 'string' }, last: { type: 'string', default: '30' } } });
if (!flags.repo) throw new Error(`Usage:\n${USAGE}`);

const root = join(import.meta.dirname, '..');
const tool = (name) => join(root, '.tools/node_modules/.bin', name);
const { countTokens } = createRequire(join(root, '.tools/'))('gpt-tokenizer/encoding/o200k_base');
const scratch = mkdtempSync(join(tmpdir(), 'sayso-peers-'));
const [cwd, dangerfile, peakFile] = ['repo', 'dangerfile.js', 'peak'].map((name) => join(scratch, name));
const git = gitIn(cwd);

function reply(body) {
  if (!body.tools) return { content: JSON.stringify(body.model === 'sayso' ? idleAnswer(body) : {}) };
  const done = { name: 'task_done', arguments: '{"state":"DONE"}' };
  return { content: null, tool_calls: [{ id: 'done', type: 'function', function: done }] };
}

let tokens = 0;
const server = await loopback(async (request, response) => {
  const body = JSON.parse(await text(request));
  const contents = body.messages.map(({ content }) =>
    typeof content === 'string' ? content : JSON.stringify(content),
  );
  tokens += countTokens(contents.join('\n') + JSON.stringify(body.tools ?? body.response_format ?? ''), {
    disallowedSpecial: new Set(),
  });
  const choice = {
    index: 0,
    finish_reason: body.tools ? 'tool_calls' : 'stop',
    message: { role: 'assistant', ...reply(body) },
  };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 1, completion_tokens: 1 } }));
});
const url = `${server.url}/v1`;
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  OPENAI_BASE_URL: url,
  OPENAI_API_KEY: 'mock',
  OCR_LLM_URL: `${url}/chat/completions`,
  OCR_LLM_TOKEN: 'mock',
  OCR_LLM_MODEL: 'mock',
  OCR_USE_ANTHROPIC: 'false',
  OCR_NO_UPDATE: '1',
};

async function run(program, ...args) {
  tokens = 0;
  const start = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
  return { ms: performance.now() - start, tokens, output };
}

/** The median time of a command, which must print `sign` to show that it did its work. */
async function time(sign, ...command) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await run(...command));
  if (!runs[0].output.includes(sign)) throw new Error(`${command.join(' ')} did not print "${sign}".`);
  return median(runs.map(({ ms }) => ms));
}

async function measure(commit) {
  git('checkout', '--quiet', '--force', '-B', 'bench-head', commit);
  git('branch', '--force', 'bench-base', `${commit}^`);
  const sayso = [join(root, 'dist/cli.js'), 'review', '--base', 'bench-base', '--head', commit, '--format', 'json'];
  const printDiff =
    "require('child_process').execFileSync('git', ['diff', 'bench-base', 'HEAD'], { stdio: 'inherit' })";
  const notePeak = `process.on('exit', () => fs.writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)))`;
  await run('node', '--import', `data:text/javascript,import fs from 'node:fs'; ${notePeak}`, ...sayso);
  const withModel = await run('node', ...sayso, '--model', 'sayso', '--no-cache');
  const report = JSON.parse(withModel.output);
  return {
    hasLog: report.provenance.logs.length > 0,
    unread: report.gaps.length > 0,
    saysoTokens: withModel.tokens,
    megabytes: Number(readFileSync(peakFile, 'utf8')) / 1024,
    floor: await time('', 'node', '-e', printDiff),
    sayso: await time('"verdict"', 'node', ...sayso),
    saysoInCi: await time('"verdict"', 'env', 'CI=true', 'node', ...sayso),
    danger: await time(
      'files read',
      tool('danger'),
      'local',
      '--base',
      'bench-base',
      '--dangerfile',
      dangerfile,
      '--text-only',
    ),
    ocrTokens: (await run(tool('ocr'), 'review', '--from', 'bench-base', '--to', commit, '--format', 'json')).tokens,
  };
}

try {
  execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', flags.repo, cwd]);
  // The least that a rule about the diff must do: read it.
  const rule = 'Promise.all(danger.git.modified_files.map((file) => danger.git.diffForFile(file)))';
  writeFileSync(dangerfile, `schedule(${rule}.then((diffs) => message(diffs.length + ' files read')));`);
  const results = [];
  for (const commit of git('rev-list', '--min-parents=1', '--max-parents=1', '-n', flags.last, 'HEAD').split('\n')) {
    results.push(await measure(commit));
  }
  const of = (key) => results.map((result) => result[key]);
  const [floor, sayso, inCi, danger] = ['floor', 'sayso', 'saysoInCi', 'danger'].map((key) =>
    Math.round(median(of(key))),
  );
  const [ours, theirs] = [sum(of('saysoTokens')), sum(of('ocrTokens'))];
  const rows = [
    ['Commits, and those with an agent log', `${results.length}, ${sum(of('hasLog'))}`, ''],
    ['Median time, against the floor', `${sayso} ms / ${floor} ms = ${(sayso / floor).toFixed(1)}`, '6'],
    ['Median time, against Danger', `${sayso} ms / ${danger} ms = ${(sayso / danger).toFixed(2)}`, '0.5'],
    [
      'The same in CI, which keeps no compiled code',
      `${inCi} ms / ${danger} ms = ${(inCi / danger).toFixed(2)}`,
      '0.5',
    ],
    ['Input tokens, against Open Code Review', `${ours} / ${theirs} = ${(ours / theirs).toFixed(2)}`, '0.5'],
    ['Reviews that left something unread', sum(of('unread')), '0'],
    ['Median peak memory', `${Math.round(median(of('megabytes')))} MB`, '200 MB'],
  ];
  console.log(table(rows.map(([Measure, Result, most]) => ({ Measure, Result, 'At most': most }))));
} finally {
  server.close();
  rmSync(scratch, { recursive: true, force: true });
}
