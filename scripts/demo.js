// Builds a small repository with an agent's change, description and log, and reviews it. Flags are passed on.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readCases } from '../bench/cases/read.js';
import { writeRepository } from '../bench/cases/repository.js';
import { sessionLog } from '../bench/cases/session.js';

const here = import.meta.dirname;
const [example] = readCases([join(here, 'demo.txt')]);
const cwd = mkdtempSync(join(tmpdir(), 'sayso-demo-'));
try {
  writeRepository(cwd, example);
  writeFileSync(join(cwd, 'description.md'), example.body);
  writeFileSync(join(cwd, 'run.jsonl'), sessionLog(example.script));

  const args = [
    'review',
    '--head',
    'change',
    '--body',
    'description.md',
    '--log',
    'run.jsonl',
    ...process.argv.slice(2),
  ];
  console.error(
    `An agent's pull request says:\n\n${example.body.replace(/^(?=.)/gm, '    ')}\n$ sayso ${args.join(' ')}\n`,
  );
  const { status } = spawnSync(process.execPath, [join(here, '../dist/cli.js'), ...args], { cwd, stdio: 'inherit' });
  // The demo has gone as it should when the review blocks the change.
  process.exitCode = status === 1 ? 0 : 1;
} finally {
  rmSync(cwd, { recursive: true });
}
