// Reads a JSON list of cases, and prints their reports.
import { json } from 'node:stream/consumers';
import { runCase } from '../../bench/cases/run.js';

const reports = [];
for (const example of await json(process.stdin)) reports.push(await runCase(example, {}));
console.log(JSON.stringify(reports));
