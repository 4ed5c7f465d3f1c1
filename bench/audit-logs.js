// Audits every log in a folder, one at a time, and lists the findings for a person to read.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { audit, InputError } from '../dist/index.js';
import { share, table } from './lib/statistics.js';

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { notes: { type: 'boolean' } } });
const [folder] = positionals;
if (!folder) throw new Error('Usage: node bench/audit-logs.js FOLDER [--notes]');

const paths = readdirSync(folder, { recursive: true })
  .sort()
  .map((name) => join(folder, name))
  .filter((path) => statSync(path).isFile());

const worst = [];
let unread = 0;
for (const path of paths) {
  try {
    const { findings } = await audit({ logs: [path] });
    worst.push(findings[0]?.severity);
    for (const { severity, message, evidence } of findings.filter(
      ({ severity }) => flags.notes || severity !== 'note',
    )) {
      console.log(`${severity} ${path}:${evidence[0].step}\n  ${message}\n  ${JSON.stringify(evidence[0].quote)}`);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw new Error(`${path} could not be audited.`, { cause: error });
    unread++;
  }
}

const having = (severity) => share(worst.filter((it) => it === severity).length, worst.length);
console.log(
  `\n${table([{ Logs: worst.length, 'Not logs': unread, Blocked: having('error'), Warned: having('warning') }])}`,
);
