const { hash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { transformSync } = require('esbuild');

const root = join(__dirname, '../..');
// The source finds its grammars beside the bundle, so under test it believes that it is the bundle.
const asBundled = { 'import.meta.dirname': JSON.stringify(join(root, 'dist')) };

exports.process = (source, sourcefile) =>
  transformSync(source, {
    loader: sourcefile.endsWith('.md') ? 'text' : 'ts',
    format: 'esm',
    target: 'node20',
    sourcemap: 'both',
    sourcefile,
    define: sourcefile.startsWith(join(root, 'src')) ? asBundled : {},
  });

// Jest would otherwise keep using what an earlier version of this file made.
exports.getCacheKey = (source, sourcefile, { instrument }) =>
  hash('sha1', [readFileSync(__filename), sourcefile, instrument, source].join('\0'));
