/** The dependencies that each ecosystem's manifests declare. */

import { XMLParser } from 'fast-xml-parser';
import { parse as parseToml } from 'smol-toml';

export interface Dependency {
  name: string;
  /** Needed only to develop or test. */
  development: boolean;
}

type Table = Record<string, unknown>;

const table = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const list = (value: unknown): unknown[] => [value ?? []].flat();
const named = (names: string[], development = false) => names.map((name) => ({ name, development }));
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name = '']) => name);

/** The tables and lists anywhere in a document whose keys match, each with the keys that lead to it. */
function sections(document: unknown, key: RegExp, trail = ''): { trail: string; value: unknown }[] {
  return Object.entries(table(document)).flatMap(([name, value]) =>
    key.test(name) ? [{ trail: `${trail}.${name}`, value }] : sections(value, key, `${trail}.${name}`),
  );
}

/** A package of the same repository is no new dependency. */
const isOwn = (spec: unknown) =>
  typeof spec === 'string' ? /^(workspace|file|link):/.test(spec) : 'path' in table(spec) || 'workspace' in table(spec);

const keysOf = (section: unknown) =>
  Object.entries(table(section)).flatMap(([name, spec]) => (isOwn(spec) ? [] : name));

const requirements = (lines: unknown[]) =>
  lines.flatMap(
    (line) => (typeof line === 'string' && /^\s*([a-z\d][\w.-]*)(?![\w.-]|[\w.+-]*:\/)/i.exec(line)?.[1]) || [],
  );

const fromJson = (runtime: string[], development: string) => (text: string) => {
  const manifest = table(JSON.parse(text));
  const packages = (key: string) => keysOf(manifest[key]).filter((name) => !/^(php$|ext-)/.test(name));
  return [...named(runtime.flatMap(packages)), ...named(packages(development), true)];
};

const fromToml = (key: RegExp) => (text: string) =>
  sections(parseToml(text), key).flatMap(({ trail, value }) => {
    const groups = /optional-|-groups/.test(trail) ? Object.values(table(value)) : [value];
    const names = groups.flatMap((group) => (Array.isArray(group) ? requirements(group) : keysOf(group)));
    return named(
      names.filter((name) => name !== 'python'),
      /dev|group|optional|build/.test(trail),
    );
  });

function fromPom(text: string): Dependency[] {
  return sections(new XMLParser({ processEntities: false }).parse(text), /^(dependency|dependencyManagement)$/)
    .flatMap(({ trail, value }) => (trail.endsWith('Management') ? [] : list(value).map(table)))
    .map(({ artifactId, scope }) => ({ name: String(artifactId), development: scope === 'test' }));
}

function fromGradle(text: string): Dependency[] {
  const declaration =
    /^[ \t]*(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|Processor|kapt|ksp))[ (]+(?:platform\()?(?:["'][\w.-]+:([\w.-]+)|libs\.([\w.]+)|group ?[:=].{0,200}name ?[:=] ?["']([\w.-]+))/gm;
  return [...text.matchAll(declaration)].map(([, scope = '', artifact, alias, spelt]) => ({
    name: artifact ?? alias ?? spelt ?? '',
    development: /test/i.test(scope),
  }));
}

function fromGemfile(text: string): Dependency[] {
  let inGroup = false;
  return text.split('\n').flatMap((line) => {
    if (/^\s*(group|end)\b/.test(line)) inGroup = /^\s*group.*\b(test|development)/.test(line);
    const names = captures(line, /^\s*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)["'](?!.*\bpath:)/g);
    return named(names, inGroup || /development|:test/.test(line));
  });
}

function fromSetup(text: string): Dependency[] {
  const [, literal, block] =
    /install_requires ?= ?(?:\[((?:[^[\]]|\[[^[\]]*\])*)\]|\r?\n((?:[ \t]+.*\r?\n?)*))/.exec(text) ?? [];
  return named(requirements(block?.split('\n') ?? captures(literal ?? '', /["']([^"']+)["']/g)));
}

const MANIFESTS: [file: RegExp, read: (text: string, path: string) => Dependency[]][] = [
  [/(^|\/)package\.json$/, fromJson(['dependencies', 'peerDependencies', 'optionalDependencies'], 'devDependencies')],
  [/(^|\/)composer\.json$/, fromJson(['require'], 'require-dev')],
  [/(^|\/)pyproject\.toml$/, fromToml(/^((optional-|dev-)?dependencies|dependency-groups)$/)],
  [/(^|\/)Pipfile$/, fromToml(/^(dev-)?packages$/)],
  [/(^|\/)Cargo\.toml$/, fromToml(/^(dev-|build-)?dependencies$/)],
  [
    /requirements[\w/.-]{0,200}\.(txt|in)$/,
    (text, path) => named(requirements(text.split('\n')), /dev|test|docs|lint/.test(path)),
  ],
  [/(^|\/)setup\.(py|cfg)$/, fromSetup],
  [
    /(^|\/)go\.mod$/,
    (text) => named(captures(text, /^(?:require)?[ \t]+([^\s.]+\.\S+) v\S+[ \t]*(?:\/\/(?! indirect).*)?\r?$/gm)),
  ],
  [/(^|\/)pom\.xml$/, fromPom],
  [/\.gradle(\.kts)?$/, fromGradle],
  [/(^|\/)Gemfile$|\.gemspec$/, fromGemfile],
  [/\.(cs|fs)proj$/, (text, path) => named(captures(text, /<PackageReference Include="([^"]+)"/g), /test/i.test(path))],
];

export const isManifest = (path: string): boolean => MANIFESTS.some(([file]) => file.test(path));

/** Undefined if the manifest cannot be parsed. */
export function dependenciesIn(path: string, text: string | undefined): Dependency[] | undefined {
  try {
    return text === undefined ? [] : MANIFESTS.find(([file]) => file.test(path))?.[1](text, path);
  } catch {
    return undefined;
  }
}
