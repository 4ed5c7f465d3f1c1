import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { brotliDecompressSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';

const packed = (name: string) => readFileSync(join(import.meta.dirname, 'grammars', name));

// V8's optimiser would otherwise work on the grammars for seconds, and hold up the exit.
setFlagsFromString('--no-wasm-dynamic-tiering');
setFlagsFromString('--no-wasm-tier-up');
const started = Parser.init({ wasmBinary: packed('web-tree-sitter.wasm') });

export async function newParser(grammar: string): Promise<Parser> {
  await started;
  return new Parser().setLanguage(await Language.load(brotliDecompressSync(packed(`${grammar}.wasm.br`))));
}
