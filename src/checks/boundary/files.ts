import type { Tree } from '../../git/tree.js';
import { pathMatches, type Invariant } from '../../policy/invariant.js';

const TEST_PATH = /(^|\/)(tests?|specs?|__tests__)\/|(^|\/)test_[^/]*$|[._-](test|spec)\.\w+$/i;
const RUST_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{/m;

/** The words of a command that could be paths. */
export const pathsIn = (command: string): string[] =>
  command.split(/[\s"'=:;&|()<>]+/).map((word) => word.replace(/^\.\/|\/$/g, ''));

/** Whether a file is one of an invariant's tests. A note that lists none has those that its command names. */
export function isTestFile({ files, run }: Invariant, path: string): boolean {
  if (files.length > 0) return files.some((pattern) => pathMatches(pattern, path));
  const asModule = path.replace(/\.py$/, '').replaceAll('/', '.');
  return TEST_PATH.test(path) && pathsIn(run).some((word) => word === path || `${word}.`.startsWith(`${asModule}.`));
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

/** The command, with the tasks that it may stand for. */
export async function launcherOf({ run }: Invariant, tree: Tree): Promise<string> {
  const tasks = await Promise.all([
    /\b(npm|yarn|pnpm|bun)\b/.test(run) ? tree.read('package.json') : '',
    /\bmake\b/.test(run) ? tree.read('Makefile') : '',
  ]);
  return [run, ...tasks].join('\n');
}
