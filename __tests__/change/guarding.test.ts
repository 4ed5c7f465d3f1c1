import { expect, test } from '@jest/globals';
import { casesIn, commitEach } from './support.js';

// Each case's name starts with the answer for `sink` and the guard `guard`, or for `symbol by name`.
const cases = casesIn('guarding.txt');

const inPython = (body: string) => `== a.py
def guard(x):
    raise ValueError()
def sink(x): pass
def helper(x):
    guard(x)
def sometimes(x, y):
    if y: guard(x)
async def entry(x, strict):
${body.replace(/^/gm, '    ')}
`;
const inJavaScript = (body: string) => `== a.js
async function guard(x) { throw new Error(); }
function sink(x) {}
export async function entry(x, strict) {
${body}
}`;
const inGo = (body: string) => `== a.go
package p
func guard(x int) error { return nil }
func sink(x int) {}
func Entry(x int, strict bool) error {
${body}
return nil
}
`;
const inRuby = (body: string) =>
  `== a.rb\ndef guard(x)\n raise E\nend\ndef sink(x)\nend\ndef entry(x, strict)\n${body}\nend\n`;
const inJava = (body: string) =>
  `== A.java\npublic class A { void guard(int x) { throw new E(); } void sink(int x) {}\npublic void entry(int x, boolean strict) {\n${body}\n} }`;

const flows: [(body: string) => string, Record<string, string[]>][] = [
  [
    inPython,
    {
      guarded: [
        'guard(x)\nsink(x)',
        'sink(guard(x))',
        'helper(x)\nsink(x)',
        'if not guard(x):\n  return\nsink(x)',
        'if guard(x):\n  sink(x)',
        'if strict:\n  guard(x)\nelse:\n  helper(x)\nsink(x)',
        'if strict:\n  guard(x)\nelif x:\n  return\nelse:\n  guard(x)\nsink(x)',
        'try:\n  guard(x)\nexcept ValueError:\n  return 400\nsink(x)',
        'try:\n  guard(x)\n  sink(x)\nexcept ValueError:\n  pass',
        'try:\n  guard(x)\nexcept ValueError:\n  pass\nelse:\n  sink(x)',
        'for i in x:\n  try:\n    guard(i)\n  except ValueError:\n    continue\n  sink(i)',
        'if not x or not guard(x):\n  abort(403)\nsink(x)',
        'with lock:\n  guard(x)\nsink(x)',
        'return [sink(i) for i in x if guard(i)]',
        'return sink(x) if guard(x) else None',
      ],
      unguarded: [
        'sink(x)\nguard(x)',
        '# guard(x)\nprint("guard(x)")\nsink(x)',
        'if strict:\n  guard(x)\nsink(x)',
        'if strict:\n  guard(x)\nelse:\n  sink(x)',
        'if strict:\n  guard(x)\nelif other:\n  guard(x)\nsink(x)',
        'if strict:\n  sink(x)\n  return\nguard(x)\nsink(x)',
        'if strict:\n  guard(x)\n  return\nsink(x)',
        'try:\n  guard(x)\nexcept Exception:\n  logger.warning("bad")\nsink(x)',
        'try:\n  guard(x)\nexcept ValueError:\n  sink(x)',
        'with suppress(ValueError):\n  guard(x)\nsink(x)',
        'if not guard(x):\n  log.warning("bad")\nsink(x)',
        'if strict and not guard(x):\n  return\nsink(x)',
        'if strict or guard(x):\n  sink(x)',
        'match x:\n  case 1:\n    guard(x)\n  case 2:\n    sink(x)',
        'Thread(target=sink).start()',
      ],
      unknown: [
        'if x is not None:\n  guard(x)\nsink(x)',
        'for i in x:\n  guard(i)\nsink(x)',
        'if strict:\n  guard(x)\nif strict:\n  sink(x)',
        'sometimes(x, strict)\nsink(x)',
        'try:\n  guard(x)\nexcept ValueError:\n  x = 0\nsink(x)',
        'guard(x)\nsink(x)\ngetattr(module, strict)(x)',
      ],
    },
  ],
  [
    inJavaScript,
    {
      guarded: [
        'await guard(x); sink(x);',
        'if (!(await guard(x))) throw new Error(); sink(x);',
        'return guard(x).then(() => sink(x));',
        'await guard(x); x.forEach((i) => sink(i));',
        'switch (x) { case 1: await guard(x); break; default: return; } sink(x);',
        'try { await guard(x); } catch (e) { return next(e); } sink(x);',
      ],
      unguarded: [
        'guard(x); sink(x);',
        'if (!guard(x)) return; sink(x);',
        'const ok = guard(x); if (!ok) return; sink(x);',
        'try { await guard(x); } catch {} sink(x);',
        'strict && (await guard(x)); sink(x);',
        'switch (x) { case 1: await guard(x); break; case 2: break; } sink(x);',
        'x.map(sink);',
      ],
      unknown: ['await Promise.all(x.map(guard)); sink(x);', 'await guard(x).catch(report); sink(x);'],
    },
  ],
  [
    inGo,
    {
      guarded: [
        'if err := guard(x); err != nil { return err }\nsink(x)',
        'err := guard(x)\nif err != nil { return err }\nsink(x)',
      ],
      unguarded: [
        'defer guard(x)\nsink(x)',
        'err := guard(x)\nif err != nil { log.Print(err) }\nsink(x)',
        'if strict { if err := guard(x); err != nil { return err } }\nsink(x)',
        'if err := guard(x); err != nil { log.Print(err) }\nsink(x)',
      ],
      unknown: ['_ = guard(x)\nsink(x)'],
    },
  ],
  [
    inRuby,
    {
      guarded: ['guard(x)\nsink(x)', 'return unless guard(x)\nsink(x)', 'sink(x) if guard(x)'],
      unguarded: [
        'guard(x) if strict\nsink(x)',
        'begin\nguard(x)\nrescue E\nend\nsink(x)',
        'guard(x) rescue nil\nsink(x)',
      ],
    },
  ],
  [
    inJava,
    {
      guarded: ['guard(x); sink(x);', 'try { guard(x); } catch (E e) { throw new F(e); } sink(x);'],
      unguarded: ['if (strict) guard(x); sink(x);', 'try { guard(x); } catch (E e) { log.warn("x"); } sink(x);'],
    },
  ],
];
// These share one commit, so each gets names of its own.
const numbered = flows
  .flatMap(([write, answers]) =>
    Object.entries(answers).flatMap(([answer, bodies]) => bodies.map((body) => ({ write, answer, body }))),
  )
  .map((flow, index) => ({
    ...flow,
    index,
    text: flow.write(flow.body).replace(/\b(guard|sink|helper|sometimes|[eE]ntry|[aA])\b/g, `$1${index}`),
  }));
const codebaseFor = commitEach({ ...cases, flows: numbered.map(({ text }) => `${text}\n`).join('') });
const flowCode = codebaseFor('flows');

test.each(numbered)('$answer: $body', async ({ answer, index }) => {
  const codebase = await flowCode;
  const [sink] = await codebase.definitions(`sink${index}`);
  expect(await codebase.guarding(sink, `guard${index}`)).toMatchObject({ answer });
});

async function ask(name: string) {
  const [, symbol = 'sink', guard = 'guard'] = /^\w+(?: (.+) by (\S+))?:/.exec(name);
  const codebase = await codebaseFor(name);
  return codebase.guarding((await codebase.definitions(symbol))[0], guard);
}

test.each(Object.keys(cases))('%s', async (name) => {
  const found = await ask(name);
  expect(`${found.answer} ${'reason' in found ? found.reason : ''}`).toMatch(new RegExp(`^${/^\w+/.exec(name)} `));
});

test('an unguarded route runs from the entry point down to the symbol, and quotes its calls', async () => {
  const found = await ask('unguarded: a second route, two calls up');
  expect(found.route.map(({ name }) => name)).toEqual(['retry', 'process', 'sink']);
  expect(found.evidence.map(({ quote }) => quote)).toEqual(['sink()', 'process()', '@api.post("/retry")']);
});

test('a function that more files name than are read is not confirmed as guarded', async () => {
  const caller = (index) => `== c${index}.py\nfrom a import guard, sink\ndef entry():\n    guard()\n    sink()\n`;
  const source = (callers) =>
    `== a.py\ndef guard():\n    raise E()\ndef sink():\n    pass\n${Array.from({ length: callers }, (_, index) => caller(index)).join('')}`;
  const codeOf = commitEach({ few: source(3), many: source(200) });
  const answerIn = async (name) => {
    const codebase = await codeOf(name);
    return codebase.guarding((await codebase.definitions('sink'))[0], 'guard');
  };
  expect(await answerIn('few')).toMatchObject({ answer: 'guarded' });
  expect(await answerIn('many')).toMatchObject({ answer: 'unknown', reason: expect.stringContaining('not read') });
});
