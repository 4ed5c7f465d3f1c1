// node bench/large-log.js [MB | LOG]...
// Times the reading of a log, generated or given, against parsing its lines as JSON, and gives the peak memory.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeLargeLog } from './lib/large-log.js';
import { median, table } from './lib/statistics.js';

const MB = 2 ** 20;
const RUNS = Number(process.env.RUNS ?? 3);
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'sayso-bench-'));

/** A size in megabytes, or the path of a log. */
function logFor(operand) {
  if (!/^\d+$/.test(operand)) return operand;
  const path = join(scratch, 'run.jsonl');
  writeLargeLog(path, Number(operand), { longLine: Number(operand) > 100 });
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
  const operands = process.argv.length > 2 ? process.argv.slice(2) : ['25', '50', '100', '200'];
  const rows = operands.flatMap((operand) => {
    const path = logFor(operand);
    const floor = measure('--input-type=module', '--eval', PARSE_LINES, path);
    const timed = {
      'JSON.parse': floor,
      log: measure(cli, 'log', path, '--format', 'json'),
      audit: measure(cli, 'audit', path),
    };
    return Object.entries(timed).map(([command, { wall, cpu, memory }]) => ({
      'Log (MB)': Math.round(statSync(path).size / MB),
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
