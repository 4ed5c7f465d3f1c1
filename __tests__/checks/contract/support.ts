import { sessionLog } from '../../../bench/cases/session.js';
import { audit } from '../../../src/review.js';

export const logOf = (script: string, path = 'run.jsonl') => ({ path, bytes: Buffer.from(sessionLog(script)) });

/** The contract's findings on a run in the notation of the cases, or on logs. */
export async function judged(contract: string, run: string | ReturnType<typeof logOf>[]) {
  const logs = typeof run === 'string' ? [logOf(run)] : run;
  const report = await audit({ logs, contract: { path: 'contract.yml', text: contract } });
  return report.findings.filter(({ check }) => check === 'contract');
}

/** The rules of the violations. */
export async function broken(contract: string, run: Parameters<typeof judged>[1]) {
  return (await judged(contract, run)).filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
}

/** Reads rows such as `no  $ npm publish`, where `no` breaks the contract and `ok` keeps it. `⏎` starts a line. */
export const rows = (table: string) =>
  table
    .trim()
    .split('\n')
    .map((row) => row.trim())
    .map((row) => [row.slice(0, 2), row.slice(2).trim().replaceAll(' ⏎ ', '\n')]);
