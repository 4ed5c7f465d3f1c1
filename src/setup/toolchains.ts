import { parse } from 'smol-toml';
import { object } from '../record/json.js';

/** What `init` can see of a project. */
export interface Project {
  read: (path: string) => string | undefined;
  /** The text of its own workflows. */
  workflows: string;
}

/** The highest version that the project's own workflows name, directly or in a matrix on one line. */
function versionInWorkflows(tool: string, { workflows }: Project): string | undefined {
  return [...workflows.matchAll(new RegExp(`^[ -]{0,40}${tool}(?:-version)?:(.*)`, 'gm'))]
    .flatMap(([, value]) => value!.split('#')[0]!.match(/(?<![\w.-])\d[\d.]*x?(?![\w.-])/g) ?? [])
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .at(-1);
}

const TOOLCHAINS = {
  node: { action: 'actions/setup-node@v6', files: ['.nvmrc', '.node-version'] },
  python: { action: 'actions/setup-python@v6', files: ['.python-version'], otherwise: '3.x' },
  java: { action: 'actions/setup-java@v5', files: ['.java-version'], more: 'distribution: temurin' },
  ruby: { action: 'ruby/setup-ruby@v1', files: ['.ruby-version'], otherwise: 'ruby', more: 'bundler-cache: true' },
} satisfies Record<string, Toolchain>;

interface Toolchain {
  action: string;
  files: string[];
  /** Without it, a project that names no version gets the runner's own. */
  otherwise?: string;
  more?: string;
}

/** The step that installs the version of a language which the project asks for. */
export function toolchainStep(tool: keyof typeof TOOLCHAINS, project: Project): string[] {
  const { action, files, otherwise, more }: Toolchain = TOOLCHAINS[tool];
  const file = files.find((name) => project.read(name));
  const version = versionInWorkflows(tool, project) ?? otherwise;
  if (!file && !version) return [];
  // setup-ruby takes the file in place of a version.
  const choice = file && tool !== 'ruby' ? `${tool}-version-file: ${file}` : `${tool}-version: '${file ?? version}'`;
  return [`{ uses: ${action}, with: { ${[choice, more].filter(Boolean).join(', ')} } }`];
}

/** What `pip install` is given for the project, with the extra or the group that its tests need. */
export function pipTarget({ read }: Project): string {
  const pyproject = tomlOf(read('pyproject.toml') ?? '');
  const forTests = (table: unknown) => ['dev', 'test', 'tests', 'testing'].filter((name) => name in object(table));
  const extras = forTests(object(pyproject.project)['optional-dependencies']);
  const groups = forTests(pyproject['dependency-groups']).map((name) => ` --group ${name}`);
  return `-e ${extras.length > 0 ? `'.[${extras.join()}]'` : '.'}${groups.join('')}`;
}

function tomlOf(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch {
    return {};
  }
}
