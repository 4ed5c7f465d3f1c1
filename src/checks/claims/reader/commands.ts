import type { Passed } from '../types.js';

type Check = Passed['check'];

/** The words for each check, as a noun in a sentence or as a part of a command. */
export const CHECK_WORDS: Record<Check, string> = {
  lint: 'lint(?:s|ers?|ing)?|eslint|ruff|flake8|pylint|clippy|rubocop|golangci-lint|vet|biome|ktlint|detekt|swiftlint|shellcheck|checkstyle|phpcs|staticcheck|oxlint|stylelint|clang-tidy|cppcheck|pre-commit(?: hooks| checks)?|static analysis|style checks',
  types: 'type[- ]?check(?:s|er|ing)?|check[-:]types|types|typescript|tsc|mypy|pyright|phpstan|psalm|sorbet',
  tests:
    'test suites?|test cases|test run|tests?|specs?|suites?|pytest|jest|vitest|rspec|mocha|phpunit|unittest|nextest|ctest|tox|junit|minitest|pest|bats|nox(?: sessions)?|[xn]unit|xctest|googletest|gtest|catch2',
  build: 'builds?|compil(?:e|ation)|assemble',
};

const LAUNCHER =
  /^(\w+=\S* )*(cd \S+ && )?(\S*\/)?(npm|npx|pnpm|yarn|bunx?|deno|node|make|just|mise|task|go|cargo|mvnw?|gradlew?|dotnet|swift|python[\d.]*|uv|poetry|hatch|bundle|rake|rails|composer|php|bazel|cmake|turbo|nx|mix|bash|sh) \S|^\.\/\S+/;
const RUNNER = new RegExp(
  `^(\\w+=\\S* )*(\\S*/)?(?!(tests?|specs?|suites?|types|builds?|lint|compile)\\b)(${Object.values(CHECK_WORDS).join('|')})( |$)`,
);
const ALL_IN_ONE = /^(\S+ )(run )?(ci|check|verify|validate|all)$/;
const FORMATS = /\b(fmt|format|prettier|black|install|--version|--help|--collect-only|--no-run|py_compile)\b/;

/** "ShellCheck" or "GoogleTest", which name a tool and no command. */
export const isProductName = (name: string) => /^[A-Z]\w+$/.test(name);

const BARE_COMMAND =
  /^[a-z.][\w./-]{1,30}(?: (?:test|check|verify|vet|build|clippy|lint|typecheck|run|exec|ci|rspec|pytest|--?[a-zA-Z][\w=-]{0,40}|\.\/\S{0,80})){1,6}(?= (?:pass|is|was|succe|ran|runs|report|complete|still|now))/;

/** Puts backticks round a command that opens a sentence without them, as in a commit message. */
export const withBackticks = (text: string) =>
  text.replace(BARE_COMMAND, (command) => (checkOf(command) ? `\`${command}\`` : command));

/** What a command checks, by its words. `any` is a target such as `make ci`; a formatter or an install checks nothing. */
export function checkOf(written: string): Check | 'any' | undefined {
  const command = isProductName(written) ? written.toLowerCase() : written;
  if (!LAUNCHER.test(command) && !RUNNER.test(command)) return;
  if (/^cargo check\b/.test(command)) return 'build';
  const named = Object.entries(CHECK_WORDS)
    .map(([check, words]) => ({ check: check as Check, at: command.search(`(?<![\\w.-])(${words})(?![\\w/.])`) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)[0];
  if (FORMATS.test(command) && !command.includes('&&')) return;
  return named?.check ?? (ALL_IN_ONE.test(command) ? 'any' : undefined);
}
