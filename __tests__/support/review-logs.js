// Reads a JSON list of descriptions and runs, and prints the claims check of each against the repository that is named.
import { json } from 'node:stream/consumers';
import { sessionLog } from '../../bench/cases/session.js';
import { review } from '../../dist/index.js';

const reports = [];
for (const { body, script } of await json(process.stdin)) {
  const logs = [{ path: 'run.jsonl', bytes: Buffer.from(sessionLog(script)) }];
  reports.push(await review({ repo: process.argv[2], base: 'main', head: 'change', body, logs, only: ['claims'] }));
}
console.log(JSON.stringify(reports));
