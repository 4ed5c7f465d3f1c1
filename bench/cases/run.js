import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { audit, review } from '../../dist/index.js';
import { writeRepository } from './repository.js';
import { sessionLog } from './session.js';

/** Reviews one case with the built product. With `silent`, nothing that the agent said is handed over. */
export async function runCase(example, { model, silent }) {
  const { base, body, contract, script } = example;
  const options = {
    model,
    logs: script ? [{ path: 'run.jsonl', bytes: Buffer.from(sessionLog(script, { silent })) }] : [],
    contract: contract && { path: 'contract.yml', text: contract },
  };
  if (base.length === 0) return audit(options);
  const repo = mkdtempSync(join(tmpdir(), 'sayso-case-'));
  try {
    writeRepository(repo, silent ? { ...example, message: 'Work on the task' } : example);
    return await review({ ...options, repo, base: 'main', head: 'change', body: silent ? undefined : body });
  } finally {
    rmSync(repo, { recursive: true });
  }
}
