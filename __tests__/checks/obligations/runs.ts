import { readdirSync, readFileSync } from 'node:fs';
import { sessionLog } from '../../../bench/cases/session.js';
import { audit } from '../../../src/review.js';

/** Audits a run written in the cases' short notation. */
export function auditRun(script: string, config?: string) {
  const logs = [{ path: 'run.jsonl', bytes: Buffer.from(sessionLog(script)) }];
  return audit({ logs }, config ? [{ path: '.sayso/config.yml', text: config }] : []);
}

/** Each run starts with `## title`. A line `? SEVERITY TEXT` expects a finding, and a run with none expects quiet. */
export function readRuns(folder: URL) {
  return readdirSync(folder).flatMap((file) =>
    readFileSync(new URL(file, folder), 'utf8')
      .split(/^## /m)
      .slice(1)
      .map((text) => {
        const [title, ...lines] = text.split('\n');
        const expected = lines.filter((line) => line.startsWith('? ')).map((line) => line.slice(2).split(/ (.*)/, 2));
        const script = lines.filter((line) => !line.startsWith('? ')).join('\n');
        return {
          title,
          expected,
          script: script.startsWith('user:') ? script : `user: Fix the failing job.\n${script}`,
        };
      }),
  );
}
