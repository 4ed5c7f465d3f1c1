// node bench/hook.js [CALLS] [MB...]
// Times `sayso hook` before a tool against the start of Node, beside logs of several sizes.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sessionLog } from './cases/session.js';
import { isDenied, repositoryWith } from './lib/hook.js';
import { median, table } from './lib/statistics.js';

const [calls = 100, ...sizes] = process.argv.slice(2).map(Number);
const cwd = repositoryWith(`
tools: [read, edit, shell]
commands: { allow: [git, npm, grep, tail, curl], deny: [git push --force, npm publish] }
paths: { write: ["src/**", "tests/**"], deny: [".github/**", "**/.env"] }
egress: { hosts: [api.example.com], packages: true, requests: 10000 }
spend: { calls: 10000 }
`);

const CALLS = [
  (n) => ['Bash', { command: `cd src && grep -rn item-${n} . | tail -5; npm test 2>&1 | tail` }, false],
  (n) => ['Write', { file_path: `${cwd}/src/data${n}.json`, content: '{ "a": 1 }\n'.repeat(400) }, false],
  (n) => ['Read', { file_path: `${cwd}/src/file${n}.js` }, false],
  () => ['Bash', { command: "sh -c 'npm --tag next publish'" }, true],
];

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function measure(megabytes) {
  const transcript_path = join(cwd, '.git', 'run.jsonl');
  const turn = sessionLog(`$ npm test\n> ${'PASS '.repeat(2000)}`);
  writeFileSync(transcript_path, turn.repeat(Math.ceil((megabytes * 2 ** 20) / turn.length)));
  // The two take turns, so that a busy spell slows both.
  const times = Array.from({ length: calls }, (_, n) => {
    const [tool_name, tool_input, denied] = CALLS[n % CALLS.length](n);
    const event = {
      session_id: String(megabytes),
      cwd,
      transcript_path,
      tool_name,
      tool_input,
      tool_use_id: String(n),
    };
    const node = timed(() => execFileSync(process.execPath, ['-e', '0']));
    const hook = timed(() => {
      if (isDenied(event) !== denied) throw new Error(`Call ${n} got the wrong answer.`);
    });
    return { node, hook };
  });
  const [node, hook] = ['node', 'hook'].map((name) => median(times.map((time) => time[name])));
  return {
    'Log, MB': megabytes,
    'Node, ms': node.toFixed(0),
    'Hook, ms': hook.toFixed(0),
    Ratio: (hook / node).toFixed(1),
    "A session's first call, ms": times[0].hook.toFixed(0),
  };
}

console.log(`Medians of ${calls} calls in one session. Only the first session has to parse the contract.\n`);
console.log(table((sizes.length > 0 ? sizes : [0, 70, 200]).map(measure)));
