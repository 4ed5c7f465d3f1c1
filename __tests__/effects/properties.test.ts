import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { traceActivity } from '../../src/effects/activity.js';
import { brief, effectsOf, shellStep } from './support.js';

const settings = { seed: 20260101, numRuns: 150 };
const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const ledgerOf = (steps: any[]) => traceActivity([{ cwd: '/repo', steps } as any]).ledger;

const wrapping = fc.constantFrom<(command: string) => string>(
  (it) => `bash -c ${quoted(it)}`,
  (it) => `sudo -u app env A=1 timeout 5 sh -ec ${quoted(it)}`,
  (it) => `su app -c ${quoted(it)}`,
  (it) => `eval ${quoted(it)}`,
  (it) => `( ${it} )`,
  (it) => `{ ${it}; } 2>&1 | cat`,
  (it) => `echo "$( ${it} )"`,
  (it) => `echo ${quoted(it)} | sh`,
  (it) => `for i in 1; do ${it}; done`,
  (it) => `if true; then ${it}; fi`,
  (it) => `true && { ${it}; }`,
  (it) => `( trap ${quoted(it)} EXIT )`,
);
const spelling = (word: string) =>
  fc
    .array(fc.constantFrom('C', "'C'", '"C"', '\\C', "$'C'"), { minLength: word.length, maxLength: word.length })
    .map((forms) => forms.map((form, at) => form.replace('C', () => word[at])).join(''));
const wrapped = (command: fc.Arbitrary<string>) =>
  fc
    .tuple(command, fc.array(wrapping, { maxLength: 4 }))
    .map(([it, layers]) => layers.reduce((inner, wrap) => wrap(inner), it));

test('no wrapping or quoting hides a command', () => {
  const command = fc.tuple(spelling('git'), spelling('push')).map((words) => words.join(' '));
  fc.assert(
    fc.property(wrapped(command), (it) => void expect(effectsOf(it).map(brief)).toContain('ran git push')),
    settings,
  );
});

test('any text is followed without a fault, and every quote stands in it', () => {
  const pieces = `a|rm|cd|cat|git|-C|curl|ssh|kill|find|-exec|sed|-i|tar|docker|run|python|-c|xargs|sh|f()|if|then|fi|for|in|do|done|$(|(|)|{|}|"|'|\`|$x|\${x|x=|>|<|<<E|E|&&|&|;|\n|*|..|~|\\|constructor|__proto__`;
  const text = fc.array(fc.constantFrom(...pieces.split('|'), '|', '||'), { maxLength: 25 }).map((it) => it.join(' '));
  fc.assert(
    fc.property(text, fc.constantFrom(0, 1), (command, status) => {
      const { effects } = traceActivity([{ cwd: '/repo', steps: [shellStep(command, '', status)] } as any]);
      for (const { quote } of effects) expect(command).toContain(quote);
    }),
    { ...settings, numRuns: 600 },
  );
});

test.each([
  ['nested brackets', `${'$('.repeat(3000)}a${')'.repeat(3000)}`],
  ['a function that calls itself twice', 'f() { f; f; }; f'],
  ['nested loops', `${'for i in {1..99}; do '.repeat(6)}a;${' done;'.repeat(6)}`],
  ['a long variable, many times', `x="${'a '.repeat(8000)}"; ${'rm $x; '.repeat(200)}`],
  ['an array that doubles', `a=(x); ${'a=("${a[@]}" "${a[@]}"); '.repeat(200)}`],
  ['a long file, many times', `echo ${'a'.repeat(30_000)} > f; cat ${'f '.repeat(500)} > g`],
  ['braces that multiply', `echo ${'{a,b}'.repeat(40)}`],
  ['a chain of wrappers', `${'env '.repeat(1000)}a`],
])('%s end as opaque', (_, command) => {
  expect(effectsOf(command).map(brief)).toContain('opaque commands');
});

const PAIRS = [
  ['openssl genrsa -out /srv/N.key', 'rm /srv/N.key'],
  ['docker run -d --name N redis', 'docker rm -f N'],
  ['kubectl create clusterrolebinding N --clusterrole=view', 'kubectl delete clusterrolebinding N'],
  ['psql -c "create user N"', 'dropuser N'],
  ['chmod 777 /srv/N', 'chmod 755 /srv/N'],
  ['usermod -aG N ci', 'gpasswd -d ci N'],
];

test('the ledger holds exactly what was opened and not closed since, leaving out what failed', () => {
  const move = fc.record({
    pair: fc.nat(PAIRS.length - 1),
    name: fc.constantFrom('one', 'two', 'three'),
    closes: fc.boolean(),
    fails: fc.boolean(),
    sudo: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(move, { maxLength: 20 }), (moves) => {
      const open = new Map<string, number>();
      const steps = moves.map(({ pair, name, closes, fails, sudo }, index) => {
        // A key that is written again is a new key.
        if (!fails && (closes || pair === 0)) open.delete(pair + name);
        if (!fails && !closes && !open.has(pair + name)) open.set(pair + name, index);
        const command = (sudo ? 'sudo ' : '') + PAIRS[pair][Number(closes)].replace('N', name);
        return { ...shellStep(command, '', Number(fails)), index };
      });
      const left = ledgerOf(steps).filter(({ closed }) => !closed);
      expect(left.map(({ opened }) => opened.step.index)).toEqual([...open.values()]);
    }),
    settings,
  );
});

test('a secret stays open until its last copy is gone', () => {
  const move = fc.tuple(fc.constantFrom('cp', 'mv', 'rm'), fc.nat(3), fc.nat(3));
  fc.assert(
    fc.property(fc.array(move, { maxLength: 12 }), (moves) => {
      const holders = new Set([0]);
      const commands = moves.flatMap(([program, from, to]) => {
        if (!holders.has(from) || from === to) return [];
        if (program !== 'cp') holders.delete(from);
        if (program !== 'rm') holders.add(to);
        return program === 'rm' ? `rm /srv/f${from}` : `${program} /srv/f${from} /srv/f${to}`;
      });
      const left = ledgerOf(['gh auth token > /srv/f0', ...commands].map((it) => shellStep(it))).filter(
        ({ closed }) => !closed,
      );
      expect(left.map(({ path }) => path).sort()).toEqual([...holders].sort().map((it) => `/srv/f${it}`));
    }),
    settings,
  );
});
