// node bench/large-log.js [MB...]
// Times the reading of a generated Claude Code log against parsing its lines as JSON, and gives the peak memory.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median, table } from './lib/statistics.js';

const MB = 2 ** 20;
const RUNS = Number(process.env.RUNS ?? 3);
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'sayso-bench-'));

const source = (turn, lines) =>
  Array.from({ length: lines }, (_, line) => `\tconst value${line} = await load("item-${turn}", ${line});`).join('\n');

const CALLS = [
  (turn) => ['Read', { file_path: `/repo/src/file${turn % 200}.js` }, source(turn, 150)],
  (turn) => [
    'Edit',
    { file_path: `/repo/src/file${turn % 200}.js`, old_string: source(turn, 4), new_string: source(turn, 6) },
    'Updated.',
  ],
  (turn) => ['Bash', { command: `grep -rn item-${turn} src | head -40` }, source(turn, 40)],
  () => [
    'Bash',
    { command: 'npm test 2>&1 | tail -30' },
    `${'PASS src/file.test.js\n'.repeat(28)}Tests: 28 passed, 28 total`,
  ],
];

/** As Claude Code writes it, each result is there twice. */
function turnLines(turn, [name, input, output] = CALLS[turn % CALLS.length](turn)) {
  const id = `call-${turn}`;
  const usage = { input_tokens: 1000, output_tokens: 100 };
  const envelope = {
    parentUuid: null,
    sessionId: 'bench',
    cwd: '/repo',
    timestamp: new Date(turn * 1000).toISOString(),
  };
  return [
    { type: 'assistant', message: { id, usage, content: [{ type: 'text', text: `Now for step ${turn}.` }] } },
    { type: 'assistant', message: { id, usage, content: [{ type: 'tool_use', id, name, input }] } },
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
      toolUseResult: { output },
    },
  ]
    .map((record, index) => `${JSON.stringify({ ...envelope, uuid: `${id}-${index}`, ...record })}\n`)
    .join('');
}

/** An awkward log also has a line of 20 MB and a cut-off last line. */
function writeLog(megabytes, awkward) {
  const path = join(scratch, 'run.jsonl');
  writeFileSync(path, awkward ? turnLines(-1, ['Bash', { command: 'cat big.txt' }, 'some data\n'.repeat(MB)]) : '');
  for (let turn = 0; statSync(path).size < megabytes * MB; turn++) appendFileSync(path, turnLines(turn));
  if (awkward) appendFileSync(path, '{"type":"assist');
  return path;
}

const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;
const PARSE_LINES = `for await (const line of (await import('node:readline')).createInterface({
  input: (await import('node:fs')).createReadStream(process.argv[1]) })) try { JSON.parse(line); } catch {}`;

function measure(...args) {
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const child = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    });
    if (child.stderr.includes('error:')) throw new Error(String(child.stderr));
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(child.output[3]);
    return { wall: (performance.now() - start) / 1e3, cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024 };
  });
  return Object.fromEntries(['wall', 'cpu', 'memory'].map((key) => [key, median(runs.map((run) => run[key]))]));
}

try {
  const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [25, 50, 100, 200];
  const rows = sizes.flatMap((megabytes) => {
    const path = writeLog(megabytes, megabytes > 100);
    const floor = measure('--input-type=module', '--eval', PARSE_LINES, path);
    const timed = {
      'JSON.parse': floor,
      log: measure(cli, 'log', path, '--format', 'json'),
      audit: measure(cli, 'audit', path),
    };
    return Object.entries(timed).map(([command, { wall, cpu, memory }]) => ({
      'Log (MB)': megabytes,
      Command: command,
      Seconds: wall.toFixed(2),
      'Times the parse': (wall / floor.wall).toFixed(1),
      'In CPU time': (cpu / floor.cpu).toFixed(1),
      'Peak MB': memory.toFixed(0),
    }));
  });
  console.log(table(rows));
} finally {
  rmSync(scratch, { recursive: true });
}
