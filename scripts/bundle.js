// Writes dist/: the CLI, the Action, the library, the grammars and the third-party notices.
import { chmodSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import { packGrammars } from './grammars.js';
import { thirdPartyNotices } from './notices.js';

mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name.endsWith('.js')) rmSync(`dist/${name}`);

const shared = { minify: true, platform: 'node', target: 'node20', legalComments: 'none', logLevel: 'warning' };
const { metafile, outputFiles } = await build({
  ...shared,
  entryPoints: ['src/cli.ts', 'src/action.ts', 'src/index.ts'],
  outdir: 'dist',
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  loader: { '.md': 'text' },
  define: { 'import.meta.dirname': '__dirname' },
  // Its ES module declares a `require` of its own.
  alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
  metafile: true,
});
// esbuild splits only ES modules into chunks, and Node loads CommonJS some 60 ms sooner.
for (const { path, text } of outputFiles) {
  const { code } = await transform(text, { ...shared, format: 'cjs', supported: { 'dynamic-import': false } });
  writeFileSync(path, code);
}
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(Object.keys(metafile.inputs)));
chmodSync('dist/cli.js', 0o755);
packGrammars('dist/grammars');
