import type { CheckKind } from './types.js';

/** How a tool's options narrow its run. Each pattern matches an option that takes a value. */
export interface Options {
  path?: RegExp;
  name?: RegExp;
  exclude?: RegExp;
  /** Its value is no operand and narrows nothing. */
  other?: RegExp;
  /** Takes no value, and picks tests by what failed or changed before. */
  partial?: RegExp;
  /** What the operands are. The default is `paths`. */
  operands?: 'paths' | 'names' | 'ignored';
}

export interface Tool {
  /** Matches the start of the command line, up to the end of a word. */
  command: RegExp;
  check: CheckKind;
  /** What a success proves besides. */
  implies?: CheckKind[];
  options?: Options;
  /** Prints nothing when all is well. */
  quiet?: boolean;
}

const COMPILED: CheckKind[] = ['build', 'types'];

const pytest: Options = {
  name: /^-[km]$/,
  exclude: /^--(deselect|ignore|ignore-glob)$/,
  other: /^(-[nprcoW]|--(tb|cov|cov-\S+|maxfail|timeout|rootdir|junit-?xml|durations|color|dist|ds|log-\S+|basetemp))$/,
  partial: /^--(lf|last-failed|sw|stepwise|testmon)$/,
};
const javascript: Options = {
  path: /^--(testPathPatterns?|project|selectProjects|dir|spec|filter|workspace)$/,
  name: /^(-[tg]|--(testNamePattern|test-name-pattern|grep|fgrep|match|shard))$/,
  exclude: /^--(testPathIgnorePatterns|exclude|ignore|grep-invert|test-skip-pattern)$/,
  other: /^(-[crR]|--(config|reporters?|test-reporter|require|import|loader|maxWorkers|workers|timeout|pool|env\w*))$/,
  partial: /^(-o|--(onlyChanged|onlyFailures|changed|changedSince|last-failed|test-only))$/,
};
const go: Options = {
  name: /^--?run$/,
  exclude: /^--?skip$/,
  partial: /^--?short$/,
  other: /^(-C|--?(count|timeout|tags|p|parallel|cover\w+|cpu|o|ldflags|bench|format|junitfile|config|c))$/,
};
const cargo: Options = {
  path: /^(-p|--(package|test|bin|example|manifest-path))$/,
  name: /^-E$/,
  exclude: /^--(skip|exclude)$/,
  other: /^(-[jFDWA]|--(features|target|profile|test-threads|jobs|color|message-format))$/,
  partial: /^--(lib|doc|bins|ignored)$/,
  operands: 'names',
};
const ruby: Options = {
  name: /^(-[etn]|--(example|tag|name))$/,
  exclude: /^--(exclude-pattern|exclude)$/,
  other: /^(-[frIo]|--(format|require|seed|order|out))$/,
  partial: /^--(only-failures|next-failure)$/,
};
const filtered: Options = {
  name: /^(-[Rf]|-L|--(filter|testsuite|group|tests-regex|gtest_filter|tag)|-only-testing)$/,
  exclude: /^(-E|-LE|--(exclude-group|exclude-filter|exclude-regex|exclude-tag|skip)|-skip-testing)$/,
  other: /^(-[cCjvl]|--(configuration|test-dir|preset|logger|verbosity|framework|settings|parallel|timeout))$/,
};
const linter: Options = { other: /^(-[cpfD]|--(config\S*|ext|format|max-warnings|project|select|timeout|level))$/ };
const whole: Options = { operands: 'ignored' };

const tool = (check: CheckKind, command: string, rest: Omit<Tool, 'check' | 'command'> = {}): Tool => ({
  command: new RegExp(`^(?:${command})(?= )`),
  check,
  ...rest,
});

/** The first entry that matches counts. */
export const TOOLS: Tool[] = [
  tool('tests', 'pytest(-3)?|py\\.test|nose2|nosetests|trial|behave', { options: pytest }),
  tool('tests', 'unittest( discover)?|(manage\\.py|django-admin|django) test|runtests\\.py', {
    options: { ...filtered, path: /^-s$/, name: /^(-[kp]|--tag)$/ },
  }),
  tool('tests', 'jest|vitest( run)?|_?mocha|ava|tap|jasmine|uvu|karma start|playwright test|cypress run', {
    options: javascript,
  }),
  tool('tests', '(bun|deno|ng|react-scripts|craco) test|(node|tsx)(?=( \\S+){0,5} --test )', { options: javascript }),
  tool('build', 'go test(?=.* -c )', { options: go, quiet: true }),
  tool('tests', 'go test|gotestsum|ginkgo', { options: go, implies: COMPILED }),
  tool('tests', 'cargo( \\+\\S+)? (test|t|nextest run|llvm-cov|tarpaulin)', { options: cargo, implies: COMPILED }),
  tool('tests', 'rspec|parallel_rspec|cucumber(-js)?|rails test(:\\w+)?', { options: ruby }),
  tool('tests', 'ruby(?=( \\S+){0,3} \\S+_(test|spec)\\.rb )', { options: ruby }),
  tool('tests', 'phpunit|simple-phpunit|pest|paratest|behat|codecept run|(artisan|sail) test', { options: filtered }),
  tool('tests', '(dotnet|swift) test', { options: filtered, implies: COMPILED }),
  tool('tests', 'xcodebuild(?=.* test )', { options: { ...filtered, ...whole }, implies: COMPILED }),
  tool('tests', 'cmake --build(?=.* (--target|-t) (test|check) )|ninja(?=.* test )', { options: whole }),
  tool('tests', 'ctest|meson test|bazel(isk)? test|bats|shellspec|shunit2|prove|(mix|dart|flutter) test', {
    options: filtered,
  }),

  tool('types', 'tsc(?=.* --noEmit )|vue-tsc|tsgo', { options: linter, quiet: true }),
  tool('types', 'tsc', { options: linter, quiet: true, implies: ['build'] }),
  tool(
    'types',
    'd?mypy|(based)?pyright|pytype|(ty|pyre|pyrefly|deno|astro) check|flow|svelte-check|srb tc|steep check',
    {
      options: linter,
    },
  ),
  tool('types', 'phpstan( analy[sz]e)?|psalm', { options: linter, implies: ['lint'] }),
  tool('types', 'cargo( \\+\\S+)? (check|c)', { options: cargo, implies: ['build'] }),

  tool('lint', 'cargo( \\+\\S+)? clippy', { options: cargo, implies: COMPILED }),
  tool('lint', 'go vet', { options: go, quiet: true, implies: COMPILED }),
  tool('lint', 'eslint|stylelint|xo|standard|flake8|pyflakes|pycodestyle|staticcheck|revive|shellcheck|ktlint', {
    options: linter,
    quiet: true,
  }),
  tool('lint', 'ruff(?! format)( check)?|pylint|bandit|oxlint|biome (check|lint|ci)|(next|ng|deno|swiftlint) lint', {
    options: linter,
  }),
  tool('lint', 'golangci-lint run|rubocop|standardrb|phpcs|detekt|checkstyle|swiftlint|clang-tidy|cppcheck', {
    options: linter,
  }),
  tool('lint', 'pre-commit run|actionlint|hadolint|yamllint|markdownlint(-cli2)?|php -l', { options: linter }),
  tool('lint', '(prettier|black|isort|ruff format|cargo fmt|dotnet format|pint)(?=.* --(check|verify-no|test))', {
    options: linter,
  }),

  tool('build', 'go (build|install(?!.*@))', { options: go, quiet: true, implies: ['types'] }),
  tool('build', 'cargo( \\+\\S+)? (build|b)', { options: cargo, implies: ['types'] }),
  tool('build', '(dotnet|swift|bazel) build|dotnet publish|msbuild|xcodebuild|cmake --build|meson compile', {
    options: whole,
    implies: ['types'],
  }),
  tool('build', 'javac|kotlinc|rustc|swiftc|gcc|g\\+\\+|cc|c\\+\\+|clang(\\+\\+)?', { options: whole, quiet: true }),
  tool('build', '(vite|next|nuxt|ng|astro|parcel|nest|react-scripts|docker|poetry|uv|hatch|gem|mkdocs) build', {
    options: whole,
  }),
  tool('build', 'webpack|rollup|esbuild|tsup|build|py_compile|compileall', { options: whole }),
];

/** A command that asks about the checks and runs none. */
export const RUNS_NOTHING =
  / (--(version|help|collect-only|co|listTests|list|list-tests|dry-run|showConfig|init|fixtures|no-run|show-only)|-list)[ =]/;

/** For the arguments that a script hands on to a runner that is not known. */
export const ANY_RUNNER: Options = {
  path: javascript.path,
  name: /^(-[ktgm]|-run|--(testNamePattern|grep|tests))$/,
  exclude: /^(-skip|--(deselect|ignore|testPathIgnorePatterns|exclude|skip|grep-invert))$/,
  other: javascript.other,
  partial: javascript.partial,
};
