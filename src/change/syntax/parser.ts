import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { brotliDecompressSync } from 'node:zlib';
import type { Parser, Range, Tree } from 'web-tree-sitter';
import { memoize } from '../../support/memoize.js';
import { MAX_PARSE_MS } from '../limits.js';

const packed = (name: string) => readFileSync(new URL(`./grammars/${name}`, import.meta.url));

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;

async function startRuntime() {
  // V8's optimiser would otherwise work on the grammars for seconds, and hold up the exit.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  const library = await import('web-tree-sitter');
  await library.Parser.init({ wasmBinary: packed('web-tree-sitter.wasm') });
  return library;
}

async function load(grammar: string): Promise<Parser> {
  const { Parser, Language } = await (runtime ??= startRuntime());
  return new Parser().setLanguage(await Language.load(brotliDecompressSync(packed(`${grammar}.wasm.br`))));
}

export const parserFor = memoize(load);

/** Undefined past the deadline. The caller deletes the tree. */
export function parse(
  parser: Parser,
  text: string,
  { old, ranges }: { old?: Tree; ranges?: Range[] },
): Tree | undefined {
  const deadline = Date.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, old, { includedRanges: ranges, progressCallback: () => Date.now() > deadline });
  if (!tree) parser.reset();
  return tree ?? undefined;
}
