import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { languageOf } from '../../src/change/languages/index.js';
import { Sources } from '../../src/change/sources.js';

interface Dialect {
  wrap: (name: string, body: string) => string;
  /** Statements that leave a body foldable. */
  plain: string[];
  /** Statements that define something, or that hold text which looks like the edge of a body. */
  awkward: string[];
}

const dialects: Record<string, Dialect> = {
  'a.go': {
    wrap: (name, body) => `func ${name}() {\n${body.replace(/^(?!\})/gm, '\t')}\n}\n`,
    plain: ['x := run(1)', 'if x > 1 {\n\tstop()\n\t}', '// a note', 'go func() { run(2) }()'],
    awkward: ['type local struct{}', 'var f = func() {}', 'mux.Get("/a", func() {})', 's := `\n}\n`'],
  },
  'a.rs': {
    wrap: (name, body) => `impl T {\n    fn ${name}(&self) {\n${body.replace(/^(?! {4}\})/gm, '        ')}\n    }\n}\n`,
    plain: ['let x = run(1);', 'if x > 1 {\n    stop(); }', '// a note', 'items.map(|it| it + 1);'],
    awkward: ['fn inner() {}', 'use a::b;', 'app.get("/a", || {});', 'let s = r#"\n    }\n"#;'],
  },
};

const parsed = async (path: string, text: string) =>
  (await new Sources({ read: async () => text } as never).get(path))!;

async function parsedWhole(path: string, text: string) {
  const language = languageOf(path)!;
  const { folding } = language;
  language.folding = undefined;
  return parsed(path, text).finally(() => (language.folding = folding));
}

describe.each(Object.entries(dialects))('%s', (path, { wrap, plain, awkward }) => {
  test('a plain body is folded, and opens when a node in it is asked for', async () => {
    const text = wrap('outer', plain.join('\n'));
    const file = await parsed(path, text);
    const index = text.indexOf('stop');
    expect(file.trees.root()!.descendantForIndex(index, index + 4)!.text).not.toBe('stop');
    expect(file.nodeAt(index, index + 4).text).toBe('stop');
  });

  test('folding changes no symbol, import or tree', async () => {
    const statement = fc.constantFrom(...plain, ...plain, ...plain, ...awkward);
    const bodies = fc.array(fc.array(statement, { minLength: 3, maxLength: 5 }), { minLength: 1, maxLength: 4 });
    const same = fc.asyncProperty(bodies, fc.constantFrom('\n', '\r\n'), async (functions, ending) => {
      const text = functions.map((body, index) => wrap(`f${index}`, body.join('\n')).replaceAll('\n', ending)).join('');
      const [folded, whole] = [await parsed(path, text), await parsedWhole(path, text)];
      expect(folded.symbols).toEqual(whole.symbols);
      expect(folded.imports()).toEqual(whole.imports());
      folded.trees.root(folded.trees.folds.slice(0, 1));
      expect(await folded.lend(String)).toBe(await whole.lend(String));
    });
    await fc.assert(same, { seed: 1, numRuns: 40 });
  });
});
