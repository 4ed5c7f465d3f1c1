import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';

/** The package that holds each grammar's wasm. */
export const grammarPackages = {
  bash: 'tree-sitter-bash',
  c: 'tree-sitter-c',
  c_sharp: 'tree-sitter-c-sharp',
  cpp: 'tree-sitter-cpp',
  go: 'tree-sitter-go',
  java: 'tree-sitter-java',
  javascript: 'tree-sitter-javascript',
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin',
  php: 'tree-sitter-php',
  python: 'tree-sitter-python',
  ruby: 'tree-sitter-ruby',
  rust: 'tree-sitter-rust',
  swift: '@repomix/tree-sitter-wasms',
  tsx: 'tree-sitter-typescript',
  typescript: 'tree-sitter-typescript',
};

const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };

/** Packing is slow, so a grammar that is there is kept. Delete the folder after upgrading one. */
export function packGrammars(folder) {
  mkdirSync(folder, { recursive: true });
  copyFileSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', `${folder}/web-tree-sitter.wasm`);
  for (const [name, from] of Object.entries(grammarPackages)) {
    const packed = `${folder}/${name}.wasm.br`;
    if (existsSync(packed)) continue;
    const wasm = readFileSync(`node_modules/${from}/${name === 'swift' ? 'out/' : ''}tree-sitter-${name}.wasm`);
    writeFileSync(packed, brotliCompressSync(name === 'swift' ? withScannerState(wasm) : wasm, { params }));
  }
}

/** Swift's scanner keeps its state in `calloc(0, 4)`, which is no memory, and then takes minutes over some files. */
function withScannerState(wasm) {
  const [I32_CONST, CALL] = [0x41, 0x10];
  const call = Buffer.from([I32_CONST, 0, I32_CONST, 4, CALL]);
  const at = wasm.indexOf(call);
  if (at < 0 || at !== wasm.lastIndexOf(call))
    throw new Error('The Swift grammar has changed. It may need no patch now.');
  wasm[at + 1] = 1;
  return wasm;
}
