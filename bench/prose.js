// Reviews hostile descriptions at two sizes, to show that reading them takes linear time.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { review } from '../dist/index.js';
import { writeRepository } from './cases/repository.js';
import { table } from './lib/statistics.js';

const SIZES = [16_000, 64_000];
const sentenceOf = (words) => `${words.repeat(990 / words.length)}.\n\n`;
const TEXTS = {
  'ordinary sentences': 'The cache keeps its entries for a minute. All tests pass.\n',
  'one word': 'a',
  emphasis: '*a_',
  quotes: '>',
  backticks: '`a',
  'open comments': '<!-- ',
  'nested lists': '- ',
  'short lines': 'a\n',
  'long paths': sentenceOf('a/'),
  'lists of checks': sentenceOf('tests, '),
  'lists of names': sentenceOf('`a`, '),
  'joined clauses': sentenceOf('it is and '),
  punctuation: sentenceOf('a -,'),
};

const repo = mkdtempSync(join(tmpdir(), 'sayso-prose-'));

async function cpuMilliseconds(body) {
  const start = process.cpuUsage();
  await review({ repo, base: 'main', head: 'change', only: ['claims'], body });
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

try {
  const side = (text) => [{ file: 'a.py', text }];
  writeRepository(repo, { base: side('a = 1\n'), head: side('a = 2\n'), message: 'Change' });
  await cpuMilliseconds(TEXTS['ordinary sentences']);
  const rows = [];
  for (const [name, text] of Object.entries(TEXTS)) {
    const row = { Text: name };
    for (const size of SIZES)
      row[`${size} characters, CPU ms`] = await cpuMilliseconds(text.repeat(size / text.length));
    rows.push(row);
  }
  console.log(table(rows));
} finally {
  rmSync(repo, { recursive: true });
}
