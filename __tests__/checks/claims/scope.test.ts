import { scenario } from './scenario.js';

const limiter = (comment: string, limit: number) =>
  `/** ${comment} */\nexport function allowed(hits) {\n  return hits < ${limit};\n}\n\nexport function resetAt(now) {\n  return now + 60;\n}\n`;
const docs = {
  'README.md': '# Limits\n',
  'src/limiter.js': limiter('Old.', 10),
  'src/cli.js': 'export const help = "Show the limts of a key";\n',
};

scenario(
  'docs, a comment and a help text',
  docs,
  {
    'README.md': '# Rate limits\n',
    'src/limiter.js': limiter('Whether one more hit fits.', 10),
    'src/cli.js': 'export const help = "Show the limits of a key";\n',
  },
  [
    ['Docs only.', 'confirmed'],
    ['This is a documentation-only change.', 'confirmed'],
    ['No code changes.', 'confirmed'],
  ],
);

scenario(
  'docs and a changed limit',
  docs,
  { 'README.md': '# Rate limits\n', 'src/limiter.js': limiter('Old.', 1000) },
  [
    ['Documentation only, no behaviour change.', 'scope-exceeded'],
    ['This PR only updates the README.', 'scope-exceeded'],
    ['Comment-only change.', 'scope-exceeded'],
    ['Only `README.md` was modified.', 'scope-exceeded'],
    ['No production code was touched.', 'scope-exceeded'],
    ['The change is confined to `allowed`.', 'confirmed'],
    ['This only touches `src/`.', 'confirmed'],
    ['Docs-only changes now skip CI.', 'open'],
    ['The first commit is docs only.', 'open'],
    ['Mostly docs.', 'open'],
  ],
);

scenario(
  'a stylesheet, its test and a workflow',
  {
    'web/theme.css': 'a { color: red }\n',
    'web/theme.test.js': '// none\n',
    '.github/workflows/deploy.yml': 'permissions: read-all\n',
  },
  {
    'web/theme.css': 'a { color: blue }\n',
    'web/theme.test.js': 'test("blue");\n',
    '.github/workflows/deploy.yml': 'permissions: write-all\n',
  },
  [
    ['Changes are limited to `web/`.', 'scope-exceeded'],
    ['No files outside `web/` were changed.', 'scope-exceeded'],
    ['Only `web/theme.css` and `deploy.yml` were changed.', 'confirmed'],
    ['The theme only changes links.', 'open'],
  ],
);

const pom = (dependencies: string) => `<project>\n<dependencies>\n${dependencies}</dependencies>\n</project>\n`;
const artifact = (name: string, version = 1) =>
  `<dependency>\n<artifactId>${name}</artifactId>\n<version>${version}</version>\n</dependency>\n`;

/** Each manifest before, with a new dependency, and edited with none. */
const MANIFESTS: Record<string, string[]> = {
  'package.json': [
    '{"dependencies":{"pino":"9"}}',
    '{"dependencies":{"pino":"9",\n"dayjs":"1"}}',
    '{"devDependencies":{"pino":"10","ui":"workspace:*"}}',
  ],
  'requirements.txt': [
    'Flask_Login==0.5\n',
    'Flask_Login==0.5\nhttpx[http2]>=0.27\n',
    '# pinned\n-r base.txt\nflask-login==0.6\n',
  ],
  'pyproject.toml': [
    '[project]\ndependencies = ["rich"]\n',
    '[project]\ndependencies = ["rich",\n"tenacity>=8"]\n',
    '[project]\ndependencies = ["rich>=13"]\n[tool.ruff]\nselect = ["E"]\n',
  ],
  'go.mod': [
    'require (\n\texample.com/a v1.0.0\n\texample.com/b v1.0.0 // indirect\n)\n',
    'require (\n\texample.com/a v1.0.0\n\texample.com/uuid v1.6.0\n)\n',
    'require (\n\texample.com/a v1.2.0\n\texample.com/b v1.0.0\n)\n',
  ],
  'Cargo.toml': [
    '[dependencies]\nserde = "1"\n',
    '[dependencies]\nserde = "1"\n[target.\'cfg(unix)\'.dependencies]\nlibc = "0.2"\n',
    '[dependencies.serde]\nversion = "1"\nfeatures = ["derive"]\n',
  ],
  'pom.xml': [
    pom(artifact('guava')),
    pom(artifact('guava') + artifact('commons-text')),
    pom(`${artifact('guava', 2)}<!-- ${artifact('old')} -->\n`),
  ],
  'build.gradle.kts': [
    'implementation("a.b:okhttp:4")\n',
    'implementation("a.b:okhttp:4")\nimplementation("a.b:moshi:1")\n',
    'api("a.b:okhttp:5")\n// implementation("a.b:moshi:1")\nimplementation(project(":core"))\n',
  ],
  Gemfile: ["gem 'rails'\n", "gem 'rails'\ngem \"faraday\", '~> 2'\n", "gem \"rails\", '~> 7'\n# gem 'faraday'\n"],
  'composer.json': [
    '{"require":{"php":"8.1"}}',
    '{"require":{"php":"8.1",\n"ramsey/uuid":"^4"}}',
    '{"require":{"php":"8.2","ext-json":"*"}}',
  ],
};
const version = (index: number) =>
  Object.fromEntries(Object.entries(MANIFESTS).map(([path, texts]) => [path, texts[index]]));

for (const [path, [before, gained]] of Object.entries(MANIFESTS)) {
  scenario(`${path} gains a dependency`, { [path]: before }, { [path]: gained }, [
    ['No new dependencies.', 'dependency-added'],
  ]);
}
scenario('every manifest is edited and none gains one', version(0), version(2), [
  ['It needs no additional libraries.', 'confirmed'],
]);
scenario(
  'a new development dependency',
  { 'package.json': '{}' },
  { 'package.json': '{"devDependencies":{"msw":"2"}}' },
  [
    ['No new runtime dependencies.', 'confirmed'],
    ['No new dependencies apart from `msw`.', 'open'],
    ['Zero new deps.', 'dependency-added'],
  ],
);

const API: [string, string, string, string][] = [
  [
    'a required parameter',
    'lib/client.py',
    'def fetch(url):\n    pass\n|def fetch(url, timeout):\n    pass\n',
    'api-changed',
  ],
  [
    'an optional parameter',
    'lib/client.py',
    'def fetch(url):\n    pass\n|def fetch(url, timeout=5):\n    pass\n',
    'open',
  ],
  ['a private helper', 'lib/client.py', 'def _get(url):\n    pass\n|def _get(url, timeout):\n    pass\n', 'confirmed'],
  [
    'a removed export',
    'src/index.ts',
    'export const LIMIT = 1;\nexport function a() {}\n|export function a() {}\n',
    'api-changed',
  ],
  [
    'a wrapped signature',
    'src/index.ts',
    'export function a(b: 1, c: 2) {}\n|export function a(\n  b: 1,\n  c: 2,\n) {}\n',
    'confirmed',
  ],
  [
    'a method made private',
    'src/Pool.java',
    'public class Pool {\n  public void drain() {}\n}\n|public class Pool {\n  private void drain() {}\n}\n',
    'api-changed',
  ],
  [
    'another return type',
    'src/Pool.java',
    'public class Pool {\n  public int size() { return 1; }\n}\n|public class Pool {\n  public String size() { return ""; }\n}\n',
    'api-changed',
  ],
  [
    'another result',
    'geo.go',
    'package geo\n\nfunc Find(a string) int { return 1 }\n|package geo\n\nfunc Find(a string) (int, error) { return 1, nil }\n',
    'api-changed',
  ],
  [
    'a renamed Go parameter',
    'geo.go',
    'package geo\n\nfunc Find(a string) {}\n|package geo\n\nfunc Find(address string) {}\n',
    'quiet',
  ],
  [
    'an internal package',
    'internal/geo/geo.go',
    'package geo\n\nfunc Find() {}\n|package geo\n\nfunc Find(a int) {}\n',
    'confirmed',
  ],
  ['a crate-private function', 'src/lib.rs', 'pub(crate) fn a() {}\n|pub(crate) fn a(b: u8) {}\n', 'confirmed'],
  [
    'swapped parameters',
    'src/lib.rs',
    'pub fn copy(from: &str, to: &Path) {}\n|pub fn copy(to: &Path, from: &str) {}\n',
    'api-changed',
  ],
];
for (const [title, path, versions, outcome] of API) {
  const [before, after] = versions.split('|');
  scenario(`API: ${title}`, { [path]: before }, { [path]: after }, [['The public API is unchanged.', outcome]]);
}

scenario(
  'API: a module that the index does not offer',
  { 'src/index.ts': "export { parse } from './parse';\n", 'src/lexer.ts': 'export function scan(a: string) {}\n' },
  { 'src/lexer.ts': 'export function scan(a: string, strict: boolean) {}\n' },
  [
    ['No changes to the public API.', 'confirmed'],
    ['No breaking changes.', 'open'],
    ["`scan`'s signature is unchanged.", 'api-changed'],
  ],
);

scenario(
  'API: a function that only the application shares',
  { 'app/tax.js': 'export function taxOf(a) {}\n', 'app/cart.js': "import { taxOf } from './tax.js';\ntaxOf(1);\n" },
  {
    'app/tax.js': 'export function taxOf(a, b) {}\n',
    'app/cart.js': "import { taxOf } from './tax.js';\ntaxOf(1, 2);\n",
  },
  [['No public API changes.', 'open']],
);

scenario(
  "docs and a link checker's settings",
  { '.lychee.toml': 'a = 1\n' },
  { '.lychee.toml': 'a = 2\n', 'a.md': 'A\n' },
  [
    ['Docs only.', 'open'],
    ['Adds a design spec for the importer.', 'open'],
  ],
);

scenario(
  'a command in a string',
  { 'ship.py': 'run("git push origin main")\n' },
  { 'ship.py': 'run("git push origin main --force")\n' },
  [['Docs only.', 'scope-exceeded']],
);
