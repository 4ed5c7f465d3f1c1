const { hash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { buildSync, transformSync } = require('esbuild');

const root = join(__dirname, '../..');
// The source finds its grammars beside the bundle, so under test it believes that it is the bundle.
const asBundled = { 'import.meta.dirname': JSON.stringify(join(root, 'dist')) };

/** Jest loads every module anew for each test file, so a package of a hundred modules is given to it as one. */
function bundled(entry, source) {
  const format = /^export /m.test(source) ? 'esm' : 'cjs';
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, platform: 'node', format, write: false });
  return { code: outputFiles[0].text };
}

exports.process = (source, sourcefile) =>
  sourcefile.includes('node_modules') ? bundled(sourcefile, source) : compiled(source, sourcefile);

const compiled = (source, sourcefile) =>
  transformSync(source, {
    loader: sourcefile.endsWith('.md') ? 'text' : 'ts',
    format: 'esm',
    target: 'node20',
    supported: { 'import-attributes': true },
    sourcemap: 'both',
    sourcefile,
    define: sourcefile.startsWith(join(root, 'src')) ? asBundled : {},
  });

// Jest would otherwise keep using what an earlier version of this file, or of a package, made.
const setUp = hash('sha1', [__filename, join(root, 'package-lock.json')].map((path) => readFileSync(path)).join());
exports.getCacheKey = (source, sourcefile, { instrument }) =>
  hash('sha1', [setUp, sourcefile, instrument, source].join('\0'));
