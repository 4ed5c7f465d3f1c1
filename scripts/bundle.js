// Writes dist/: the CLI, the Action, the library, the grammars and the third-party notices.
import { chmodSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { packGrammars } from './grammars.js';
import { thirdPartyNotices } from './notices.js';

mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name.endsWith('.js')) rmSync(`dist/${name}`);

const { metafile } = await build({
  entryPoints: ['src/cli.ts', 'src/action.ts', 'src/index.ts'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  legalComments: 'none',
  loader: { '.md': 'text' },
  metafile: true,
  logLevel: 'warning',
  // Some dependencies are CommonJS and call require() for Node's own modules.
  banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
});
writeFileSync('dist/package.json', '{ "type": "module" }\n');
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(Object.keys(metafile.inputs)));
chmodSync('dist/cli.js', 0o755);
packGrammars('dist/grammars');
