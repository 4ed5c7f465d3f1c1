import { languageOf } from './languages/index.js';
import type { FileRole } from './types.js';

const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|__snapshots__|testdata|e2e|cypress|androidTest|integrationTest|testFixtures)\/|[a-z.]Tests?\//;
const TEST_NAME =
  /^(test_.*\.(py|rb|c|cc|cpp|sh)|tests?\.(py|rs)|conftest\.py)$|[._-](test|spec|unittest|cy|e2e-spec)\.\w+$|\wTests?\.(java|kt|cs|php|swift)$|\.(bats|snap)$/;
const DOCS_NAME =
  /\.(md|mdx|markdown|rst|adoc|asciidoc|rdoc)$|^(readme|licen[cs]e|copying|notice|authors|changelog|changes|history|contributing|news)(\.txt)?$/i;
const DOCS_FOLDER = /(^|\/)(docs?|documentation|man)\//i;
const DOCS_ASSET = /\.(txt|html?|png|jpe?g|gif|svg|webp|pdf|\d)$/i;
const CONFIG_NAME =
  /\.(ya?ml|jsonc?|json5|toml|ini|cfg|conf|properties|xml|lock|env|gradle|tf|tfvars|hcl|mk|cmake|csproj|props|sln|gemspec)$|^\.|^(Dockerfile|Containerfile|Makefile|Gemfile|Pipfile|Procfile|Jenkinsfile|CODEOWNERS|CMakeLists\.txt|go\.(mod|sum|work)$|(requirements|constraints).*\.(txt|in)$)/;
const CONFIG_SCRIPT = /\.gradle\.kts$|^(jest|vitest|eslint|prettier|playwright|babel)\.config\.\w+$|^\.\w+rc\.[cm]?js$/;
const OTHER_SOURCE =
  /\.(vue|svelte|astro|scala|groovy|dart|exs?|erl|hs|lua|pl|mm?|sql|ps1|zig|clj|sol|erb|ejs|jsp|cshtml)$/;

export function roleOf(path: string): FileRole {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const isCode = languageOf(path) !== undefined || OTHER_SOURCE.test(name);
  if (DOCS_NAME.test(name)) return 'docs';
  if (TEST_FOLDER.test(path) || TEST_NAME.test(name) || (isCode && /(^|\/)specs?\//.test(path))) return 'test';
  if (isCode) return CONFIG_SCRIPT.test(name) ? 'config' : 'source';
  if (CONFIG_NAME.test(name)) return 'config';
  return DOCS_FOLDER.test(path) && DOCS_ASSET.test(name) ? 'docs' : 'other';
}
