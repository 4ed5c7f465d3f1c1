// How mapping a change scales with the pull request and with the repository: node bench/large-change.js
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const RUNS = Number(process.env.RUNS ?? 3);
const FUNCTIONS = 20;
const SIZES = [
  { files: 200, changed: 3 },
  { files: 20_000, changed: 3 },
  { files: 750, changed: 750 },
  { files: 1500, changed: 1500 },
  { files: 3000, changed: 3000 },
];

const folderOf = (n) => `part${Math.floor(n / 100)}`;

/** A module of about 3 kB whose first function calls that of the module before it. */
function source(n, edited) {
  const before = Math.max(0, n - 1);
  const functions = Array.from({ length: FUNCTIONS }, (_, i) => [
    `export function step${n}_${i}(order: Order): number {`,
    `  if (order.total < ${i}) throw new Error('too small');`,
    `  return ${i === 0 && n > 0 ? `step${before}_0(order)` : 'order.total'} + ${edited && i === 0 ? 2 : 1};`,
    '}\n',
  ]);
  return [`import { step${before}_0 } from '../${folderOf(before)}/m${before}';\n`, ...functions.flat()].join('\n');
}

function build(dir, { files, changed }) {
  const data = (text) => `data ${text.length}\n${text}\n`;
  const commit = (branch, count, from) =>
    `commit refs/heads/${branch}\ncommitter b <b@example.com> 0 +0000\n${data('Work')}${from}` +
    Array.from({ length: count }, (_, n) => `M 644 inline src/${folderOf(n)}/m${n}.ts\n${data(source(n, from))}`).join(
      '',
    );
  execFileSync('git', ['init', '--quiet', '--bare', dir]);
  const input = commit('main', files, '') + commit('change', changed, 'from refs/heads/main\n');
  execFileSync('git', ['fast-import', '--quiet', '--depth=0'], { cwd: dir, input });
}

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(`\\0${process.resourceUsage().maxRSS}`))';

function review(dir) {
  const args = ['--import', REPORT_MEMORY, cli, 'review', '--repo', dir, '--base', 'main', '--head', 'change'];
  const start = performance.now();
  const output = execFileSync(process.execPath, [...args, '--format', 'json'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  const [report, kilobytes] = output.split('\0');
  const { symbols } = JSON.parse(report);
  const callers = symbols.flatMap((symbol) => symbol.callers).length;
  return { seconds: Number(seconds.toFixed(2)), MB: Math.round(kilobytes / 1024), symbols: symbols.length, callers };
}

const rows = SIZES.map((size) => {
  const dir = mkdtempSync(join(tmpdir(), 'sayso-bench-'));
  try {
    build(dir, size);
    const [quickest] = Array.from({ length: RUNS }, () => review(dir)).sort((a, b) => a.seconds - b.seconds);
    return { ...size, ...quickest };
  } finally {
    rmSync(dir, { recursive: true });
  }
});
console.table(rows);
