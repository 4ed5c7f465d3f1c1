/** One way to build a project. Of those that share a language, the first whose file is there is taken. */
export interface Stack {
  language: string;
  /** A file at the top of the repository. */
  sign: RegExp;
  /** The workflow steps that install what the tests need. */
  install: string[];
  test: string;
}

const python = `{ uses: actions/setup-python@v6, with: { python-version: '3.x' } }`;
const node = (sign: RegExp, manager: string, install: string): Stack => ({
  language: 'JavaScript',
  sign,
  install: [`run: ${install}`],
  test: `${manager} test`,
});
const pytest = (sign: RegExp, install: string): Stack => ({
  language: 'Python',
  sign,
  install: [python, `run: ${install}`],
  test: 'python -m pytest',
});

export const STACKS: Stack[] = [
  node(/^pnpm-lock\.yaml$/, 'pnpm', 'corepack enable && pnpm install --frozen-lockfile'),
  node(/^yarn\.lock$/, 'yarn', 'corepack enable && yarn install'),
  node(/^bun\.lockb?$/, 'bun run', 'npm install --global bun && bun install --frozen-lockfile'),
  node(/^package-lock\.json$/, 'npm', 'npm ci'),
  node(/^package\.json$/, 'npm', 'npm install'),
  pytest(/^uv\.lock$/, 'pipx run uv sync && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"'),
  pytest(/^poetry\.lock$/, 'pip install poetry && POETRY_VIRTUALENVS_CREATE=false poetry install'),
  pytest(/^requirements-dev\.txt$/, 'pip install pytest -r requirements-dev.txt'),
  pytest(/^requirements\.txt$/, 'pip install pytest -r requirements.txt'),
  pytest(/^(pyproject\.toml|setup\.py)$/, 'pip install pytest -e .'),
  {
    language: 'Go',
    sign: /^go\.mod$/,
    install: ['{ uses: actions/setup-go@v6, with: { go-version-file: go.mod } }', 'run: go mod download'],
    test: 'go test ./...',
  },
  { language: 'Rust', sign: /^Cargo\.toml$/, install: ['run: cargo fetch'], test: 'cargo test' },
  { language: 'Java', sign: /^pom\.xml$/, install: ['run: mvn -B -q dependency:go-offline'], test: 'mvn -B -o test' },
  { language: 'Java', sign: /^gradlew$/, install: ['run: ./gradlew testClasses'], test: './gradlew --offline test' },
  {
    language: 'Ruby',
    sign: /^Gemfile$/,
    install: ['{ uses: ruby/setup-ruby@v1, with: { bundler-cache: true } }'],
    test: 'bundle exec rake',
  },
  { language: 'PHP', sign: /^composer\.json$/, install: ['run: composer install'], test: 'vendor/bin/phpunit' },
  { language: 'C#', sign: /\.(slnx?|csproj)$/, install: ['run: dotnet restore'], test: 'dotnet test --no-restore' },
  { language: 'Swift', sign: /^Package\.swift$/, install: ['run: swift package resolve'], test: 'swift test' },
  {
    language: 'C or C++',
    sign: /^CMakeLists\.txt$/,
    install: [],
    test: 'cmake -B build && cmake --build build && ctest --test-dir build',
  },
];
