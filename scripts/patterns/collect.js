// Finds every regular expression in src/: literals by reading the source, composed ones by loading it.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import ts from 'typescript';
import { isSharedComposer, lineOf, withPatternsHoisted } from './hoist.js';

/** These two start work when they are loaded. */
const PROGRAMS = ['src/cli.ts', 'src/action.ts'];

/** Each pattern with its `file`, its `line` and the `limit` that a `@maxInput` comment states for its input. */
export async function collectPatterns() {
  const names = readdirSync('src', { recursive: true }).filter((name) => /(?<!\.d)\.ts$/.test(name));
  const modules = new Map(names.map((name) => [`src/${name}`, parse(`src/${name}`)]));
  const literals = [...modules.values()].flatMap(({ file, nodes }) =>
    nodes.filter(ts.isRegularExpressionLiteral).map((node) => {
      const end = node.text.lastIndexOf('/');
      const regex = new RegExp(node.text.slice(1, end), node.text.slice(end + 1));
      return { regex, places: [{ file, line: lineOf(node) }] };
    }),
  );
  const limitAt = ({ file, line }) =>
    modules.get(file).limits.findLast(({ from, to }) => from <= line && line <= to)?.limit;
  return [...literals, ...(await composedIn(await bundle(modules)))].map(({ regex, places }) => ({
    regex,
    ...places.at(-1),
    limit: places.map(limitAt).findLast(Boolean),
  }));
}

function parse(file) {
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const nodes = [];
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit));
  ts.forEachChild(source, visit);
  const limits = nodes.flatMap((node) => {
    const limit = /@maxInput (\d+)/.exec(source.text.slice(node.pos, node.getStart()))?.[1];
    return limit ? { from: lineOf(node), to: lineOf(node, node.end), limit: Number(limit) } : [];
  });
  return { file, source, nodes, limits };
}

async function bundle(modules) {
  const composers = [...modules.values()].flatMap(({ nodes }) => nodes.filter(isSharedComposer));
  const load = ({ path }) => {
    const module = modules.get(relative('.', path));
    return module && { contents: withPatternsHoisted(module, composers), loader: 'ts' };
  };
  const imports = [...modules.keys()].filter((file) => !PROGRAMS.includes(file)).map((file) => `import './${file}';`);
  const outfile = join(tmpdir(), `sayso-patterns-${process.pid}.mjs`);
  await build({
    stdin: { contents: imports.join('\n'), resolveDir: '.' },
    outfile,
    bundle: true,
    banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
    format: 'esm',
    platform: 'node',
    treeShaking: false,
    sourcemap: 'inline',
    sourcesContent: false,
    define: { 'import.meta.dirname': '"dist"' },
    loader: { '.md': 'text' },
    plugins: [{ name: 'hoist', setup: (it) => it.onLoad({ filter: /\.ts$/ }, load) }],
  });
  return outfile;
}

const PROTOCOLS = { [Symbol.toPrimitive]: () => 'name', [Symbol.iterator]: () => [standIn].values() };

/** Reads as `name`, whatever is called on it or taken from it. */
const standIn = new Proxy(() => {}, {
  apply: () => standIn,
  get: (_, key) => (typeof key === 'symbol' ? PROTOCOLS[key] : standIn),
});

/** Loads the bundle and watches the RegExp constructor. */
async function composedIn(path) {
  const Original = RegExp;
  const found = [];
  const later = [];
  let origin = [];
  const from = (places, run) => {
    origin = places;
    const made = run();
    if (typeof made === 'string') found.push({ regex: new Original(made), places });
    origin = [];
  };
  globalThis.patternProbe = {
    standIn,
    compose: (place, compose) => from([place], () => compose(...Array(compose.length).fill(standIn))),
    readLater: (instance, getter) => later.push([[...callers(), ...origin], () => instance[getter]]),
  };
  globalThis.RegExp = new Proxy(Original, {
    construct(_, [source, flags]) {
      const regex = new Original(source, flags?.replace('name', ''));
      const places = callers();
      if (places.length > 0) found.push({ regex, places: [...places, ...origin] });
      return regex;
    },
  });
  process.setSourceMapsEnabled(true);
  try {
    await import(pathToFileURL(path));
    for (const [places, read] of later) from(places, read);
  } finally {
    globalThis.RegExp = Original;
    rmSync(path);
  }
  return found;
}

/** The frames in src/ above this function's caller, innermost first. None if a dependency called. */
function callers() {
  // Past `__init` come the modules that imported this one.
  const frames = new Error().stack.split(' __init ')[0].split('\n').slice(3);
  const places = frames
    .map((frame) => /([^\s(]+\.ts):(\d+):\d+/.exec(frame))
    .map((match) => match && { file: relative('.', match[1]), line: Number(match[2]) })
    .map((place) => place?.file.startsWith('src/') && place);
  return places[0] ? places.filter(Boolean) : [];
}
