import { roleOf } from '../../change/roles.js';
import type { Tree } from '../../git/tree.js';
import type { Invariant } from '../../policy/invariant.js';
import { pathMatches } from '../../policy/protects.js';
import { memoize } from '../../support/memoize.js';

const RUST_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{/m;

/** The words of a command that could be paths. */
export const pathsIn = (command: string): string[] =>
  command.split(/[\s"'=:;&|()<>]+/).map((word) => word.replace(/^\.\/|\/$/g, ''));

const matcherOf = memoize(testMatcher, new WeakMap());

/** Whether a file is one of an invariant's tests: one that its note lists or its command names. */
export function isTestFile(invariant: Invariant, path: string): boolean {
  return matcherOf(invariant)(path);
}

function testMatcher({ files, run }: Invariant): (path: string) => boolean {
  const words = pathsIn(run);
  const modules = words
    .filter((word) => word.includes('.') && /^\w[\w.]*$/.test(word))
    .map((word) => `${word.replaceAll('.', '/')}/`);
  const isNamed = (path: string) =>
    words.includes(path) || modules.some((name) => name.startsWith(path.replace(/\.py$/, '/')) && path.endsWith('.py'));
  // A note that lists no file must not leave its tests open to edits: it has all that its command could run.
  const folders = words.filter((word) => word !== 'test' && roleOf(`${word}/any`) === 'test');
  const namesFiles = [...words, ...modules].some((word) => roleOf(word) === 'test' && /\.\w+$|\/$/.test(word));
  const isImplied = (path: string) =>
    files.length === 0 &&
    !namesFiles &&
    (folders.length === 0 || folders.some((folder) => path.startsWith(`${folder}/`)));
  return (path) =>
    files.some((pattern) => pathMatches(pattern, path)) ||
    ((isNamed(path) || isImplied(path)) && roleOf(path) === 'test');
}

export async function testFiles(invariant: Invariant, tree: Tree): Promise<string[]> {
  return (await tree.list()).filter((path) => isTestFile(invariant, path));
}

/** Rust keeps unit tests in the file that they test. Gives `code` with the tests of `tests`, if that has any. */
export function withInlineTests(path: string, code: string, tests: string): string | undefined {
  const start = path.endsWith('.rs') ? tests.search(RUST_TESTS) : -1;
  if (start < 0) return undefined;
  const [own, others] = [code.search(RUST_TESTS), tests.slice(start)];
  const moduleIn = (text: string) => text.slice(0, text.search(/^\}/m) + 1);
  if (own < 0) return `${code}\n${moduleIn(others)}\n`;
  return code.slice(0, own) + moduleIn(others) + code.slice(own + moduleIn(code.slice(own)).length);
}

/** The command, with the tasks and wrapper scripts that it may stand for. */
export async function launcherOf(invariant: Invariant, tree: Tree): Promise<string> {
  const { run } = invariant;
  const wrappers = pathsIn(run).filter((path) => /\.(ba)?sh$/.test(path) && !isTestFile(invariant, path));
  const tasks = [
    ...(/\b(npm|yarn|pnpm|bun)\b/.test(run) ? ['package.json'] : []),
    ...(/\bmake\b/.test(run) ? ['Makefile'] : []),
  ];
  return [run, ...(await Promise.all([...tasks, ...wrappers].map((path) => tree.read(path))))].join('\n');
}
