// Finds every regular expression in src/: literals by reading the source, composed ones by loading it.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import ts from 'typescript';

/** These two start work when they are loaded. */
const PROGRAMS = ['src/cli.ts', 'src/action.ts'];

/** Each pattern with its `file`, its `line` and the `limit` that a `@maxInput` comment states for its input. */
export async function collectPatterns() {
  const files = new Map(
    readdirSync('src', { recursive: true })
      .filter((name) => /(?<!\.d)\.ts$/.test(name))
      .map((name) => [`src/${name}`, parse(`src/${name}`)]),
  );
  const literals = [...files].flatMap(([file, { nodes }]) =>
    nodes.filter(ts.isRegularExpressionLiteral).map((node) => {
      const end = node.text.lastIndexOf('/');
      const regex = new RegExp(node.text.slice(1, end), node.text.slice(end + 1));
      return { regex, places: [{ file, line: lineOf(node) }] };
    }),
  );
  const limitAt = ({ file, line }) =>
    files.get(file).limits.findLast(({ from, to }) => from <= line && line <= to)?.limit;
  return [...literals, ...(await composed(files))].map(({ regex, places }) => ({
    regex,
    ...places.at(-1),
    limit: places.map(limitAt).findLast(Boolean),
  }));
}

const lineOf = (node, at = node.getStart()) => node.getSourceFile().getLineAndCharacterOfPosition(at).line + 1;

function parse(file) {
  const text = readFileSync(file, 'utf8');
  const nodes = [];
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit));
  ts.forEachChild(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true), visit);
  const limits = nodes.flatMap((node) => {
    const limit = /@maxInput (\d+)/.exec(text.slice(node.pos, node.getStart()))?.[1];
    return limit ? { from: lineOf(node), to: lineOf(node, node.end), limit: Number(limit) } : [];
  });
  return { text, nodes, limits };
}

const isConstructor = (node) => ts.isNewExpression(node) && node.expression.getText() === 'RegExp';

/** Helpers like `const anyOf = (…) => new RegExp(…)`. */
const composersIn = ({ nodes }) =>
  nodes.filter(
    (node) => ts.isVariableDeclaration(node) && node.initializer?.body && isConstructor(node.initializer.body),
  );
const isExported = (node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export;

/** `text.search(`…`)` makes a pattern of its string. */
const isSearchedFor = (node) =>
  ts.isTemplateExpression(node) && /^(search|match|matchAll)$/.test(node.parent.expression?.name?.text);

/**
 * Loading a module does not run its functions, so each pattern that one composes is composed again at the module's end.
 * A word stands in for each value that is not a constant of the module.
 */
function withPatternsHoisted(file, { text, nodes }, shared) {
  const composers = new Set([...shared, ...composersIn({ nodes })].map(({ name }) => name.text));
  const known = new Set(
    nodes[0]
      ?.getSourceFile()
      .statements.flatMap(
        (it) => it.declarationList?.declarations ?? it.importClause?.namedBindings?.elements ?? (it.name ? it : []),
      )
      .map(({ name }) => name.text),
  );
  const callee = (node) => (node.tag ?? (ts.isCallExpression(node) ? node.expression : undefined))?.text;
  const composes = (node) =>
    isConstructor(node) || isSearchedFor(node) || (composers.has(callee(node)) && known.has(callee(node)));
  const isInside = (node, site) => node.pos >= site.pos && node.end <= site.end;
  const isVariable = (node) => ts.isIdentifier(node) && node.parent.name !== node && !(node.text in globalThis);
  const hoisted = nodes
    .filter((node) => composes(node) && ts.findAncestor(node, ts.isFunctionLike))
    .filter((node) => !composers.has(node.parent.parent.name?.text) || node.parent.body !== node)
    .map((site) => {
      const unknown = nodes.filter((node) => isInside(node, site) && isVariable(node) && !known.has(node.text));
      const names = [...new Set(unknown.map((node) => node.text))];
      return `hoist(${JSON.stringify({ file, line: lineOf(site) })}, (${names}) => ${site.getText().replaceAll('this.', 'standIn.')});`;
    });
  return [text, ...hoisted].join('\n');
}

/** Reads as `name`, whatever is called on it or taken from it. */
const standIn = new Proxy(() => {}, {
  apply: () => standIn,
  get: (_, key) => (key === Symbol.toPrimitive ? () => 'name' : typeof key === 'symbol' ? undefined : standIn),
});

async function composed(files) {
  const shared = [...files.values()].flatMap(composersIn).filter(isExported);
  const modules = [...files.keys()].filter((file) => !PROGRAMS.includes(file));
  const outfile = join(tmpdir(), `sayso-patterns-${process.pid}.mjs`);
  const load = ({ path }) => {
    const file = relative('.', path);
    if (!files.has(file)) return undefined;
    return { contents: withPatternsHoisted(file, files.get(file), shared), loader: 'ts' };
  };
  await build({
    stdin: { contents: modules.map((file) => `import './${file}';`).join('\n'), resolveDir: '.' },
    outfile,
    bundle: true,
    banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
    sourcesContent: false,
    format: 'esm',
    platform: 'node',
    treeShaking: false,
    sourcemap: 'inline',
    loader: { '.md': 'text' },
    plugins: [{ name: 'hoist', setup: (it) => it.onLoad({ filter: /\.ts$/ }, load) }],
  });

  const found = [];
  let hoistedFrom;
  globalThis.hoist = (place, compose) => {
    hoistedFrom = place;
    const made = compose(...Array(compose.length).fill(standIn));
    if (typeof made === 'string') found.push({ regex: new Original(made), places: [place] });
    hoistedFrom = undefined;
  };
  globalThis.standIn = standIn;
  const Original = RegExp;
  globalThis.RegExp = new Proxy(Original, {
    construct(_, [source, flags]) {
      const regex = new Original(source, flags?.replace('name', ''));
      const places = ownCallers(new Error().stack);
      if (places.length > 0) found.push({ regex, places: hoistedFrom ? [...places, hoistedFrom] : places });
      return regex;
    },
  });
  process.setSourceMapsEnabled(true);
  try {
    await import(pathToFileURL(outfile));
  } finally {
    globalThis.RegExp = Original;
    rmSync(outfile);
  }
  return found;
}

/** The frames in src/, innermost first. None if a dependency made the pattern. */
function ownCallers(stack) {
  // Past `__init` come the modules that imported this one.
  const places = stack
    .split(' __init ')[0]
    .split('\n')
    .slice(2)
    .map((frame) => /([^\s(]+\.ts):(\d+):\d+/.exec(frame))
    .map((match) => match && { file: relative('.', match[1]), line: Number(match[2]) })
    .map((place) => place?.file.startsWith('src/') && place);
  return places[0] ? places.filter(Boolean) : [];
}
