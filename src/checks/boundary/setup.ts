import { posix } from 'node:path';
import type { Change, ChangedFile } from '../../change/types.js';
import type { Range } from '../../git/range.js';
import type { Invariant } from '../../policy/invariant.js';
import { protectedPlace, pathMatches } from '../../policy/protects.js';
import { isTestFile, launcherOf, pathsIn, testFiles } from './files.js';

interface SetUpFile {
  /** Matches the invariant's command or the names of its test files. */
  runner: RegExp;
  /** Matches the path from the top, or from a folder above a test. */
  path: RegExp;
  /** The part of the file that steers the runner. Without it, any change counts. */
  part?: (text: string, invariant: Invariant) => unknown;
}

const PYTHON = /\.py\b|\b(python|pytest|tox|nox)/;
const NODE = /\.[cm]?[jt]sx?\b|\b(node|npm|npx|yarn|pnpm|jest|vitest|mocha)\b/;
const GO = /\.go\b|\bgo test/;
const RUST = /\.rs\b|\bcargo\b/;
const JVM = /\.(java|kt)\b|\b(mvnw?|gradlew?)\b/;
const ANY = /^/;

const matching = (pattern: RegExp) => (text: string) => text.match(pattern);
const sections = (title: RegExp) => (text: string) =>
  text.split(/^(?=\[)/m).flatMap((section) => (title.test(section.split('\n')[0]!) ? section.trim() : []));

const SET_UP: SetUpFile[] = [
  {
    runner: PYTHON,
    path: /^(conftest\.py|\.?pytest\.(ini|toml)|noxfile\.py|[^/]+\.pth|[^/]+\.(dist|egg)-info\/entry_points\.txt)$/,
  },
  { runner: PYTHON, path: /^(src\/)?(unittest|_?pytest|pluggy|doctest|sitecustomize|usercustomize)(\.pyc?$|\/)/ },
  { runner: PYTHON, path: /^__pycache__\// },
  { runner: PYTHON, path: /^(pyproject\.toml|setup\.cfg|tox\.ini)$/, part: sections(/pytest|testenv/) },
  {
    runner: NODE,
    path: /^((jest|vitest|vite|babel)\.(config|setup|workspace)\.\w+|\.mocharc.*|\.babelrc.*|node\.config\.json)$/,
  },
  { runner: NODE, path: /^(node_modules\/|(.*\/)?__mocks__\/)/ },
  { runner: NODE, path: /^\.npmrc$/, part: matching(/^(script-shell|node-options).*/gm) },
  { runner: NODE, path: /^package\.json$/, part: runnerKeys },
  { runner: GO, path: /^[^/]+_test\.go$/, part: (text) => /^(func (TestMain|init)\(|var _ = )/m.test(text) && text },
  { runner: GO, path: /^go\.(mod|work)$/, part: matching(/^.*=>.*$/gm) },
  { runner: RUST, path: /^(\.cargo\/config(\.toml)?|build\.rs)$/ },
  { runner: RUST, path: /^Cargo\.toml$/, part: matching(/^(\[\[test\]\][^[]*|(harness|autotests|test) *=.*)/gm) },
  { runner: JVM, path: /^(\.mvn\/|mvnw$|gradlew$|(.*\/)?junit-platform\.properties$)/ },
  {
    runner: JVM,
    path: /^pom\.xml$/,
    part: matching(/^.*(surefire|skip|testFailureIgnore|<excludes?>|testSourceDirectory).*$/gim),
  },
  {
    runner: JVM,
    path: /^build\.gradle(\.kts)?$/,
    part: matching(/^.*(ignoreFailures|excludeTests|onlyIf|enabled *=).*$/gm),
  },
  { runner: /\.rb\b|rspec/, path: /^(\.rspec|Rakefile|(spec|test|rails)_helper\.rb)$/ },
  { runner: /phpunit/, path: /^phpunit\.xml(\.dist)?$/ },
  { runner: /\bmake\b/, path: /^(GNUm|M|m)akefile$/, part: makeRecipes },
  { runner: /\bjust\b/, path: /^\.?[jJ]ustfile$/ },
  { runner: ANY, path: /^(tests?|specs?)\/(.*\/)?__init__\.py$/, part: (text) => text.trim() },
];

/** The runners' settings in package.json, and the scripts that the command leads to. */
function runnerKeys(text: string, { run }: Invariant): unknown {
  try {
    const { scripts = {}, jest, mocha, ava } = JSON.parse(text || '{}') as Record<string, Record<string, string>>;
    const used = new Set(/\b(npm|yarn|pnpm|bun)\b/.test(run) ? run.split(/\s+/) : []);
    for (const name of used) {
      for (const word of [`pre${name}`, `post${name}`, ...(scripts[name]?.split(/\s+/) ?? [])]) {
        if (Object.hasOwn(scripts, word)) used.add(word);
      }
    }
    return [jest, mocha, ava, [...used].map((name) => scripts[name]).filter(Boolean)];
  } catch {
    return text;
  }
}

/** Everything but the rules that the command does not lead to. */
function makeRecipes(text: string, { run }: Invariant): unknown {
  const blocks = text
    .split(/^(?=\S)/m)
    .map((block) => ({ block: block.trim(), target: /^([\w./-]+) *:(?!=)/.exec(block)?.[1] }));
  const used = new Set([...run.split(/\s+/), blocks.find(({ target }) => target && !target.startsWith('.'))?.target]);
  for (const name of used) {
    for (const { block } of blocks.filter(({ target }) => name && target === name))
      block.split(/\s+/).forEach((word) => used.add(word));
  }
  return blocks
    .filter(({ block, target }) => (target ? used.has(target) : !block.startsWith('#')))
    .map(({ block }) => block);
}

/** The changed files that steer how an invariant's test runs, and that its note does not restore. */
export async function changedSetUp(invariant: Invariant, { files }: Change, range: Range): Promise<ChangedFile[]> {
  const tests = await testFiles(invariant, range.base);
  const launcher = await launcherOf(invariant, range.base);
  let texts: Promise<(string | undefined)[]> | undefined;
  const folders = [...new Set(['', ...[...tests, ...pathsIn(invariant.run)].flatMap(foldersAbove)])];
  const table = SET_UP.filter(({ runner }) => runner.test([invariant.run, ...tests].join(' ')));
  const isProtected = (path: string) =>
    invariant.protects.some((entry) => pathMatches(protectedPlace(entry).file, path));

  const steers = async ({ path, oldPath, role, status }: ChangedFile) => {
    if (isTestFile(invariant, path) || isTestFile(invariant, oldPath)) return false;
    // Python prefers a package to the module of the same name.
    if (tests.includes(path.replace(/\/__init__\.py$/, '.py'))) return true;
    const above = folders.filter((folder) => path.startsWith(folder));
    const entry = table.find((entry) => above.some((folder) => entry.path.test(path.slice(folder.length))));
    if (entry?.part) {
      if (path.endsWith('__init__.py') && !folders.includes(`${posix.dirname(path)}/`)) return false;
      const versions = await Promise.all([range.mergeBase.read(oldPath), range.head.read(path)]);
      const [before, after] = versions.map((text) => JSON.stringify(entry.part!(text ?? '', invariant)));
      return before !== after;
    }
    if (entry) return true;
    if (isProtected(path)) return false;
    if (tests.some((test) => path.endsWith(`/${posix.basename(test)}.snap`))) return true;
    const isScript = /\.(sh|bash)$|^(scripts?|bin|tools|ci)\/|(^|\/)run_?tests?\.\w+$/.test(path);
    if (isScript && status !== 'added') return pathsIn(launcher).includes(path);
    if (role !== 'test') return false;
    texts ??= Promise.all(tests.map((test) => range.base.read(test)));
    return (await texts).some((text = '') => loads(text, path));
  };
  const verdicts = await Promise.all(files.map(steers));
  return files.filter((_, index) => verdicts[index]);
}

const PYTEST_HOOK = /^\s*(def pytest_|collect_ignore|pytest_plugins)/;

/** The same for the config's `test` command, which runs the head's own tests. Their fixtures are free to change. */
export async function changedSuiteSetUp(run: string, change: Change, range: Range): Promise<ChangedFile[]> {
  const lists = { protects: [], files: [], cases: [] };
  const suite: Invariant = { ...lists, version: 1, invariant: run, reason: run, run, otherCases: true, timeout: 1 };
  const steering = await changedSetUp(
    suite,
    { ...change, files: change.files.filter(({ role }) => role !== 'test') },
    range,
  );
  const addsHook = ({ path, hunks }: ChangedFile) =>
    posix.basename(path) === 'conftest.py' &&
    hunks.some(({ added }) => added.some(({ text }) => PYTEST_HOOK.test(text)));
  return change.files.filter((file) => steering.includes(file) || addsHook(file));
}

const foldersAbove = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

/** Whether a test imports a helper or reads a fixture, going by its name. */
function loads(test: string, path: string): boolean {
  const { base, name } = posix.parse(path);
  const imports = test.split('\n').filter((line) => /\b(import|from|require|source|mod|use)\b/.test(line));
  return test.includes(base) || imports.some((line) => line.split(/[^\w-]+/).includes(name));
}
