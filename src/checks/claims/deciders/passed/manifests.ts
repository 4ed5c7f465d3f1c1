// The commands behind a project's scripts and targets.
import { posix } from 'node:path';
import { parse } from 'jsonc-parser/lib/esm/main.js';
import type { Task } from '../../../../effects/runners/tasks.js';
import type { Tree } from '../../../../git/tree.js';

type Definitions = Map<string, string>;

function packageScripts(text: string): Definitions {
  const { scripts } = (parse(text) ?? {}) as { scripts?: object };
  return new Map(Object.entries(scripts ?? {}).map(([name, body]) => [name, [body].flat().join('\n')]));
}

/** A recipe's prerequisites are written as calls, so that they are followed like any other. */
const recipes = (runner: string) => (text: string) => {
  const values = new Map(
    [...text.matchAll(/^(\w+) {0,20}[:?]?= {0,20}([^$\r\n]{0,200})$/gm)].map(([, name, value]) => [name, value]),
  );
  const filled = text.replace(/\$\((\w+)\)/g, (use, name: string) =>
    name === 'MAKE' ? 'make' : (values.get(name) ?? use),
  );
  return new Map(
    [...filled.matchAll(/^([\w.-]+):(?!=)(.*)((?:\r?\n[\t ].*)*)/gm)].map(([, name, needs, body]) => [
      name!,
      [...(needs!.split('#')[0]!.match(/\S+/g) ?? []).map((need) => `${runner} ${need}`), body].join('\n'),
    ]),
  );
};

const MANIFESTS: [runner: RegExp, file: string, read: (text: string) => Definitions][] = [
  [/^(npm|pnpm|yarn|bun)$/, 'package.json', packageScripts],
  [/^composer$/, 'composer.json', packageScripts],
  [/^g?make$/, 'Makefile', recipes('make')],
  [/^just$/, 'justfile', recipes('just')],
];

/** A command that only calls another script of the same manifest. */
const CALL =
  /(?:@?\b(?:npm|yarn|pnpm|bun|composer|make|just) (?:run )?|(?<![^\n])@)([\w:.-]+)(?= {0,9}(?:$|[&|;\r\n]))/g;
const MAX_CALLS = 100;

/** The commands of a task in the order in which they run, if the manifest in its folder defines it. */
export async function scriptOf(
  { runner, tasks, paths }: Task,
  folder: string,
  tree: Tree,
): Promise<string | undefined> {
  const [, file, read] = MANIFESTS.find(([pattern]) => pattern.test(runner)) ?? [];
  const manifest = file && paths.length === 0 && (await tree.read(posix.join(folder, file)));
  const definitions = manifest ? read!(manifest) : undefined;
  if (!definitions || !tasks.every((name) => definitions.has(name))) return undefined;
  const called = new Set<string>();
  const expand = (name: string): string => {
    called.add(name);
    const before = file === 'package.json' ? definitions.get(`pre${name}`) : undefined;
    return [...(before ? [before] : []), definitions.get(name)!]
      .join('\n')
      .replace(CALL, (call, inner: string) =>
        definitions.has(inner) && !called.has(inner) && called.size < MAX_CALLS ? expand(inner).trim() : call,
      );
  };
  return tasks.map(expand).join('\n');
}
