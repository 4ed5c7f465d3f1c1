// Runs `repair` on folders of cases, and counts the patches that pass the gate.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { repair } from '../dist/index.js';
import { readCases } from './cases/read.js';
import { writeRepository } from './cases/repository.js';
import { share, table } from './lib/statistics.js';

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { model: { type: 'string' }, patches: { type: 'boolean' } },
});
if (paths.length === 0) throw new Error('Usage: node bench/repair.js CASES... [--model NAME] [--patches]');
const { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey } = process.env;
const model = flags.model && { name: flags.model, baseUrl, apiKey };

async function repairCase(example) {
  const repo = mkdtempSync(join(tmpdir(), 'sayso-case-'));
  try {
    writeRepository(repo, example);
    const { body, expect } = example;
    return await repair({ repo, base: 'main', head: 'change', body, model, rulesOnly: !expect.needsModel });
  } finally {
    rmSync(repo, { recursive: true });
  }
}

const results = [];
for (const example of readCases(paths)) {
  const { repairs, usage } = await repairCase(example);
  // A case is as good as its worst finding. One with no finding to repair is a miss.
  const outcomes = repairs.map(({ outcome }) => outcome);
  const outcome = ['none', 'fallback', 'repaired'].find((it) => outcomes.includes(it)) ?? 'not found';
  results.push({ outcome, calls: usage.calls });
  console.log(`${outcome.padEnd(9)} ${basename(example.path, '.txt')}: ${repairs[0]?.detail ?? ''}`);
  if (flags.patches) console.log(repairs.map(({ patch = '' }) => patch).join(''));
}

const having = (test) => share(results.filter(test).length, results.length);
const row = {
  Repaired: having(({ outcome }) => outcome === 'repaired'),
  'With one call': having(({ outcome, calls }) => outcome === 'repaired' && calls === 1),
  Fallback: having(({ outcome }) => outcome === 'fallback'),
  Neither: having(({ outcome }) => !['repaired', 'fallback'].includes(outcome)),
};
console.log(`\n${table([row])}`);
