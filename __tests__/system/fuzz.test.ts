// Damages the cases at random, so that every reader gets text that is nearly what it expects. Nothing in them is run.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readCases } from '../../bench/cases/read.js';
import { writeRepository } from '../../bench/cases/repository.js';
import { sessionLog } from '../../bench/cases/session.js';
import { InputError } from '../../src/errors.js';
import { Report } from '../../src/report/schema.js';
import { review } from '../../src/review.js';
import { root } from '../support/cli.js';
import { renderers } from '../support/renderers.js';
import { scratch } from '../support/repo.js';

const MUTANTS = 3;
const JUNK = [
  ...'`"\'(){}[]<>\\|&;$*#@:,.=\n\t\0é😀',
  '$(',
  '${',
  '<<',
  '/*',
  '```',
  '\r\n',
  ' constructor ',
  ' __proto__ ',
];

const edit = fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom('cut', 'double', ...JUNK), fc.boolean());
const damage = fc.array(edit, { maxLength: 6 });

/** Each edit cuts or doubles a stretch, or puts junk in place of a character or of a word. */
function damaged(whole: string, edits: any[]): string {
  return edits.reduce((text, [place, length, how, isWord]) => {
    const at = place % (text.length + 1);
    const [before, after] = [text.slice(0, at), text.slice(at)];
    if (how === 'cut') return before + after.slice(length);
    if (how === 'double') return before + after.slice(0, length) + after;
    return isWord ? before + after.replace(/\w+/, () => how.trim()) : before + how + after.slice(1);
  }, whole);
}

const damagedLog = (script: string, harm: (text: string) => string) =>
  sessionLog(script).replace(/^.+$/gm, (line) =>
    JSON.stringify(JSON.parse(line), (key, value) =>
      /^(command|content|text|file_path)$/.test(key) && typeof value === 'string' ? harm(value) : value,
    ),
  );

const cases = readCases([`${root}__tests__/cases`]).map((example, seed) => ({ ...example, seed }));

test.each(cases)(
  '$path, damaged, gives a report or an InputError',
  async ({ base, head, body = '', script, contract, seed }) => {
    const damages = fc.sample(damage, { seed, numRuns: 101 });
    let used = 0;
    const harm = (text: string) => text && damaged(text, damages[used++ % damages.length]);
    const harmAll = (files) => files.map(({ file, text }) => ({ file, text: harm(text) }));
    for (let mutant = 0; mutant < MUTANTS; mutant++) {
      // A damaged policy is refused before anything else is read, so only the first mutant has one.
      const repo = scratch();
      writeRepository(repo, { base: mutant === 0 ? harmAll(base) : base, head: harmAll(head), message: 'Change' });
      const report = await review({
        ...{ repo, base: 'main', head: 'change', tests: { boundary: [], runs: [] } },
        body: `${body}\n\n${harm(body)}`,
        logs: script ? [{ path: 'run.jsonl', bytes: Buffer.from(damagedLog(script, harm)) }] : [],
        contract: contract && { path: 'contract.yml', text: mutant === 0 ? harm(contract) : contract },
      }).catch((error) => {
        if (!(error instanceof InputError && mutant === 0)) throw error;
      });
      if (!report) continue;
      expect(Report.safeParse(report).error).toBeUndefined();
      for (const render of Object.values(renderers)) expect(render(report)).not.toContain('[object ');
    }
  },
);
