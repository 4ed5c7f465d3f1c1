import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { Language, Parser } from 'web-tree-sitter';
import { withoutWasmOptimiser } from './wasm-flags.js';

const packed = (name: string) => readFileSync(join(import.meta.dirname, 'grammars', name));

withoutWasmOptimiser();
const started = Parser.init({ wasmBinary: packed('web-tree-sitter.wasm') });

export async function newParser(grammar: string): Promise<Parser> {
  await started;
  return new Parser().setLanguage(await Language.load(brotliDecompressSync(packed(`${grammar}.wasm.br`))));
}
