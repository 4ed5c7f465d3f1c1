// Fails if a regular expression in src/ takes more than linear time: node scripts/patterns/check.js [FOLDER|FILE...]
import { collectPatterns } from './collect.js';
import { findSlowInput } from './growth.js';

const paths = process.argv.slice(2);
const patterns = (await collectPatterns())
  .filter(({ file }) => paths.length === 0 || paths.some((path) => file.startsWith(path)))
  .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);

const verdicts = new Map();
let slow = 0;
for (const { regex, file, line, limit } of patterns) {
  const key = `${regex} ${limit}`;
  if (!verdicts.has(key)) verdicts.set(key, findSlowInput(regex, limit));
  if (!verdicts.get(key)) continue;
  slow++;
  const [prefix, pump, suffix] = Object.values(verdicts.get(key)).map((text) => JSON.stringify(text));
  const fault = limit ? `too slow at ${limit} characters` : 'more than linear';
  console.log(`${file}:${line}: ${String(regex).slice(0, 100)}\n    ${fault} on ${prefix} + ${pump} × n + ${suffix}`);
}

const limited = patterns.filter(({ limit }) => limit).length;
console.log(`${patterns.length} patterns, ${limited} of them on input of a stated length: ${slow} too slow.`);
if (slow > 0) {
  console.log(
    'Anchor the pattern, bound the repeat, or let it start only where a run starts: `(?<!\\s)\\s+$`. If its input is ' +
      'cut short, write `@maxInput LENGTH` and where it is cut in a comment on the statement or function.',
  );
  process.exitCode = 1;
}
