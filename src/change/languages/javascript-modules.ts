import { posix } from 'node:path';
import { memoize } from '../../support/memoize.js';
import type { Project } from './language.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts'];

/** Finds a relative import, a tsconfig path or a package of the workspace. */
export async function locate(module: string, from: string, project: Project): Promise<string[] | undefined> {
  const first = (stems: string[]) => stems.flatMap((stem) => filesFor(stem, project)).slice(0, 1);
  if (module.startsWith('.')) return nonEmpty(first([posix.join(from, '..', module)]));
  const { compilerOptions, packages } = settingsOf(project);
  const config = nearest(from, ['tsconfig.json', 'jsconfig.json'], project);
  const { baseUrl, paths, pathsFolder = '.' } = config ? await compilerOptions(config) : {};
  const mapped = substitute(paths, module).map((it) => posix.join(baseUrl ?? pathsFolder, it));
  const found = first([...mapped, ...(baseUrl ? [posix.join(baseUrl, module)] : [])]);
  if (found.length > 0) return found;

  const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/s.exec(module) ?? [];
  const own = nearest(from, ['package.json'], project);
  const all = await packages();
  const owner = all.find(({ path, manifest }) => (name.startsWith('#') ? path === own : manifest.name === name));
  if (owner)
    return nonEmpty(first(entriesOf(owner.manifest, module, subpath).map((it) => posix.join(owner.path, '..', it))));
  // A bundler's alias for the source folder, which no file that is read here defines.
  const alias = /^(?:[@~]|\$lib|src)\/(.*)/.exec(module)?.[1];
  if (!alias) return [];
  return nonEmpty(first(['src', 'src/lib', '.'].map((folder) => posix.join(own ?? 'x', '..', folder, alias))));
}

const nonEmpty = (files: string[]) => (files.length > 0 ? files : undefined);

function filesFor(path: string, project: Project): string[] {
  const stem = path.replace(/\.[cm]?jsx?$|\/$/, '');
  const tried = [path, ...[stem, `${stem}/index`].flatMap((it) => EXTENSIONS.map((extension) => it + extension))];
  return tried.map((it) => posix.normalize(it)).filter((it) => project.has(it));
}

function nearest(from: string, names: string[], project: Project): string | undefined {
  const folder = posix.dirname(from);
  const found = names.map((name) => posix.join(folder, name)).find((path) => project.has(path));
  return found ?? (folder === '.' ? undefined : nearest(folder, names, project));
}

type Json = Record<string, unknown>;
const asJson = (value: unknown): Json => (value && typeof value === 'object' ? (value as Json) : {});
const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(asJson(value)).flatMap(stringsIn);

/** JSON with comments and trailing commas. A broken file maps nothing, and imports through it stay unresolved. */
function parseLoosely(text: string): Json {
  const plain = text.replace(/("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, '$1');
  try {
    return asJson(JSON.parse(plain.replace(/,(?=\s*[}\]])/g, '')));
  } catch {
    return {};
  }
}

/** Applies a table of patterns with one `*`, as in `paths` and `exports`. */
function substitute(table: unknown, module: string): string[] {
  return Object.entries(asJson(table)).flatMap(([pattern, targets]) => {
    const [before = '', after] = pattern.split('*');
    const matches = after === undefined ? module === before : module.startsWith(before) && module.endsWith(after);
    const star = module.slice(before.length, module.length - (after?.length ?? 0));
    return matches ? stringsIn(targets).map((target) => target.replace('*', () => star)) : [];
  });
}

/** A manifest names built files, which are seldom committed, so their sources are tried first. */
function entriesOf({ exports, imports, source, module: esm, main }: Json, module: string, subpath: string): string[] {
  const declared = [
    ...substitute(imports, module),
    ...substitute(exports, `.${subpath}`),
    ...(subpath ? [] : stringsIn([source, asJson(exports)['.'] ? [] : exports, esm, main])),
  ];
  const sources = declared.map((it) => it.replace(/^(\.\/)?(dist|lib|build|out)\//, 'src/'));
  return [...sources, `src${subpath}`, ...declared, `.${subpath}`];
}

interface CompilerOptions {
  baseUrl?: string;
  paths?: unknown;
  pathsFolder?: string;
}

const settingsOf = memoize((project: Project) => {
  const readJson = async (path: string) => parseLoosely((await project.read(path)) ?? '');
  async function compilerOptions(path: string, depth = 0): Promise<CompilerOptions> {
    const config = await readJson(path);
    const folder = posix.dirname(path);
    const parents = depth > 4 ? [] : stringsIn(config.extends).slice(0, 4);
    const inherited = await Promise.all(
      parents.map((it) => compilerOptions(posix.join(folder, it.replace(/(\.json)?$/, '.json')), depth + 1)),
    );
    const { baseUrl, paths } = asJson(config.compilerOptions);
    return {
      ...inherited.reduce((all, it) => ({ ...all, ...it }), {}),
      ...(typeof baseUrl === 'string' && { baseUrl: posix.join(folder, baseUrl) }),
      ...(paths !== undefined && { paths, pathsFolder: folder }),
    };
  }
  const manifests = () => project.endingIn('package.json').filter((path) => !path.includes('node_modules/'));
  return {
    compilerOptions: memoize((path: string) => compilerOptions(path)),
    packages: memoize<void, Promise<{ path: string; manifest: Json }[]>>(() =>
      Promise.all(manifests().map(async (path) => ({ path, manifest: await readJson(path) }))),
    ),
  };
}, new WeakMap());
