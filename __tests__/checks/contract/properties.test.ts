import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { fitsPath } from '../../../src/support/glob.js';
import { judgeCall } from '../../../src/checks/contract/referee.js';
import { Tracer } from '../../../src/effects/tracer.js';
import type { ToolStep } from '../../../src/record/types.js';

const settings = { seed: 6, numRuns: 300 };
const contract = {
  version: 1 as const,
  commands: { deny: ['git push --force', 'npm publish', 'rm -rf', 'kubectl delete -n prod'] },
};

/** Whether the hook, and then the review, finds the command denied. */
function answers(command: string) {
  const step: ToolStep = { kind: 'tool', tool: 'Bash', role: 'shell', input: {}, command, output: '', outcome: 'ok', log: '', index: 1 }; // prettier-ignore
  return [new Tracer('/repo').foresee(step), new Tracer('/repo').trace(step)].map((effects) =>
    judgeCall(contract, { roots: {}, tallies: {} }, step, effects).some(({ rule }) => rule === 'command-denied'),
  );
}

const single = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const double = (text: string) => `"${text.replace(/["\\$`]/g, '\\$&')}"`;

const QUOTINGS: ((word: string) => string)[] = [
  (word) => word,
  single,
  double,
  (word) => word.replace(/./g, '\\$&'),
  (word) => `${word[0]}""${single(word.slice(1))}`,
  (word) => `$'\\x${word.charCodeAt(0).toString(16)}${word.slice(1)}'`,
  (word) => `"$(printf %s ${word})"`,
  (word) => `\\\n${word}`,
];

const PREFIXES = ['sudo -u root', 'env -u A B=c', 'timeout -k 1 5', 'nohup', 'nice -n 5', 'stdbuf -oL', 'xargs -r', 'flock /tmp/l', 'setsid']; // prettier-ignore

const WRAPPINGS: ((line: string) => string)[] = [
  (line) => `bash -lc ${single(line)}`,
  (line) => `sh -c ${double(line)}`,
  (line) => `eval ${single(line)}`,
  (line) => `echo "$( ${line} )"`,
  (line) => `( ${line} ) 2>&1 | tail -1`,
  (line) => `{ ${line}; } >/dev/null`,
  (line) => `cd src && ${line}`,
  (line) => `ls; ${line}; ls`,
  (line) => `if test -d a; then ${line}; fi`,
  (line) => `for n in 1; do ${line}; done`,
  (line) => `cat <( ${line} )`,
  (line) => `printf %s ${single(line)} | bash`,
  (line) => `ssh host ${single(line)}`,
  (line) => `su -c ${single(line)} root`,
];

/** Each is a program, the groups of words that stay first, and the groups that may come in any order. */
type Shape = [program: string, first: string[], anyOrder: string[]];

const DENIED: Shape[] = [
  ['git', ['push'], ['--force', 'origin main', '--tags']],
  ['/usr/bin/git', ['-C app', 'push'], ['-f', 'origin', '-q']],
  ['npm', [], ['publish', '--tag next', '--access=public', '-w a']],
  ['rm', [], ['-r', '--force', 'build', '-v']],
  ['kubectl', [], ['delete pod a', '--namespace=prod', '--context eu']],
];

const LOOK_ALIKES: Shape[] = [
  ['git', ['push'], ['--force-with-lease', 'origin main', '--tags']],
  ['git', ['fetch'], ['--force', 'origin push']],
  ['npm', ['run'], ['publish', '--silent']],
  ['rm', [], ['-r', 'build', '-v']],
  ['echo', [], ['git push --force', 'npm publish']],
];

const commandOf = (shapes: Shape[]) =>
  fc.constantFrom(...shapes).chain(([program, first, anyOrder]) =>
    fc
      .record({
        order: fc.shuffledSubarray(anyOrder, { minLength: anyOrder.length }),
        quotings: fc.array(fc.constantFrom(...QUOTINGS), { minLength: 12, maxLength: 12 }),
        prefixes: fc.array(fc.constantFrom(...PREFIXES), { maxLength: 3 }),
        wrappings: fc.array(fc.constantFrom(...WRAPPINGS), { maxLength: 4 }),
      })
      .map(({ order, quotings, prefixes, wrappings }) => {
        const words = [program, ...first, ...order].flatMap((group) => group.split(' '));
        const line = [...prefixes, ...words.map((word, at) => quotings[at]!(word))].join(' ');
        return wrappings.reduce((inner, wrap) => wrap(inner), line);
      }),
  );

test('wrapping, quoting or reordering a denied command never lets it through', () => {
  fc.assert(
    fc.property(commandOf(DENIED), (command) => void expect(answers(command)).toEqual([true, true])),
    settings,
  );
});

test('nor does it make a look-alike denied', () => {
  fc.assert(
    fc.property(commandOf(LOOK_ALIKES), (command) => void expect(answers(command)).toEqual([false, false])),
    settings,
  );
});

const pathOf = (...names: string[]) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((parts) => parts.join('/'));
const paths = pathOf('a', 'b', 'ab', '.a', 'a.ts');
const globs = pathOf('a', 'b', '*', '**', 'a*', '*.ts', '?');

test('a glob that ends in a name matches what picomatch matches', () => {
  const named = globs.filter((glob) => !glob.endsWith('**'));
  fc.assert(
    fc.property(named, paths, (glob, path) => fitsPath(glob, path) === picomatch.isMatch(path, glob, { dot: true })),
    settings,
  );
});

test('a glob within another matches nothing more than that one', () => {
  fc.assert(
    fc.property(globs, globs, fc.array(paths, { minLength: 20, maxLength: 20 }), (outer, inner, some) =>
      some.every((path) => !fitsPath(outer, inner) || !fitsPath(inner, path) || fitsPath(outer, path)),
    ),
    settings,
  );
});
