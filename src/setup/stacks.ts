import { pipTarget, toolchainStep, type Project } from './toolchains.js';

/** One way to build a project. Of those that share a language, the first whose file is there is taken. */
export interface Stack {
  language: string;
  /** A file at the top of the repository. */
  sign: RegExp;
  /** The workflow steps that install what the tests need. */
  install: (project: Project) => string[];
  test: string;
}

const node = (sign: RegExp, manager: string, install: string): Stack => ({
  language: 'JavaScript',
  sign,
  install: (project) => [...toolchainStep('node', project), `run: ${install}`],
  test: `${manager} test`,
});
const python = (sign: RegExp, install: (project: Project) => string): Stack => ({
  language: 'Python',
  sign,
  install: (project) => [...toolchainStep('python', project), `run: ${install(project)}`],
  test: 'python -m pytest',
});
/** Maven and Gradle fetch the test runner only when they run tests, and the sandbox has no network. */
const java = (sign: RegExp, install: string, test: string): Stack => ({
  language: 'Java',
  sign,
  install: (project) => [...toolchainStep('java', project), `run: ${install} || true # Fetches the test runner too.`],
  test,
});
const running = (command: string) => () => [`run: ${command}`];

export const STACKS: Stack[] = [
  node(/^pnpm-lock\.yaml$/, 'pnpm', 'corepack enable && pnpm install --frozen-lockfile'),
  node(/^yarn\.lock$/, 'yarn', 'corepack enable && yarn install'),
  node(/^bun\.lockb?$/, 'bun run', 'npm install --global bun && bun install --frozen-lockfile'),
  node(/^package-lock\.json$/, 'npm', 'npm ci'),
  node(/^package\.json$/, 'npm', 'npm install'),
  python(/^uv\.lock$/, () => 'pipx run uv sync && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"'),
  python(/^poetry\.lock$/, () => 'pip install poetry && POETRY_VIRTUALENVS_CREATE=false poetry install'),
  python(/^requirements-dev\.txt$/, () => 'pip install pytest -r requirements-dev.txt'),
  python(/^requirements\.txt$/, () => 'pip install pytest -r requirements.txt'),
  python(/^(pyproject\.toml|setup\.py)$/, (project) => `pip install pytest ${pipTarget(project)}`),
  {
    language: 'Go',
    sign: /^go\.mod$/,
    install: () => ['{ uses: actions/setup-go@v6, with: { go-version-file: go.mod } }', 'run: go mod download'],
    test: 'go test ./...',
  },
  { language: 'Rust', sign: /^Cargo\.toml$/, install: running('cargo fetch'), test: 'cargo test' },
  java(/^pom\.xml$/, 'mvn -B -q test', 'mvn -B -o test'),
  java(/^gradlew$/, './gradlew test --continue', './gradlew --offline test'),
  {
    language: 'Ruby',
    sign: /^Gemfile$/,
    install: (project) => toolchainStep('ruby', project),
    test: 'bundle exec rake',
  },
  { language: 'PHP', sign: /^composer\.json$/, install: running('composer install'), test: 'vendor/bin/phpunit' },
  { language: 'C#', sign: /\.(slnx?|csproj)$/, install: running('dotnet restore'), test: 'dotnet test --no-restore' },
  { language: 'Swift', sign: /^Package\.swift$/, install: running('swift package resolve'), test: 'swift test' },
  {
    language: 'C or C++',
    sign: /^CMakeLists\.txt$/,
    install: () => [],
    test: 'cmake -B build && cmake --build build && ctest --test-dir build',
  },
];
