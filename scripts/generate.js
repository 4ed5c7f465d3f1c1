// Writes what follows from the source's declarations: JSON Schemas, the default config, two pages of the manual
// and the package's types.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { format, resolveConfig } from 'prettier';
import { declarations } from './declarations.js';
import { configurationPage, rulesPage } from './pages.js';

const contents = `
  export { toJSONSchema } from 'zod';
  export { catalogue } from './src/checks/catalogue.js';
  export { Config as config } from './src/policy/config.js';
  export { Contract as contract } from './src/policy/contract.js';
  export { Invariant as invariant } from './src/policy/invariant.js';
  export { Report as report } from './src/report/schema.js';`;
const outfile = 'node_modules/.cache/sayso-declared.mjs';
await build({ stdin: { contents, resolveDir: '.' }, outfile, bundle: true, format: 'esm', packages: 'external' });
const { toJSONSchema, catalogue, ...declared } = await import(`../${outfile}`);

async function write(filepath, text) {
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

const jsonSchema = (name) => toJSONSchema(declared[name], { io: 'input', target: 'draft-7' });
mkdirSync('schemas', { recursive: true });
for (const name of Object.keys(declared)) await write(`schemas/${name}.json`, JSON.stringify(jsonSchema(name)));
await write('src/policy/default-config.json', JSON.stringify(declared.config.parse({}), null, 2));
await write('docs/rules.md', rulesPage(catalogue));
await write('docs/configuration.md', configurationPage(jsonSchema('config')));
await write('dist/index.d.ts', declarations());
