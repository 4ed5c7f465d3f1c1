import { posix } from 'node:path';
import { parse } from 'jsonc-parser/lib/esm/main.js';
import { launched } from '../../../../effects/runners/launchers.js';
import { planCommands } from '../../../../effects/runners/plan.js';
import { readTask, taskName, type Task } from '../../../../effects/runners/tasks.js';
import type { CheckRun } from '../../../../effects/runners/types.js';
import type { Effect } from '../../../../effects/types.js';
import type { Tree } from '../../../../git/tree.js';
import type { ToolStep } from '../../../../record/types.js';

export type ShownRun = CheckRun & Pick<Effect, 'step' | 'quote'>;

/** What the project's own manifests say of the scripts that the agent ran. */
export interface Scripts {
  /** The commands behind a script, with those of the scripts that it calls. */
  textOf(effect: Effect): string | undefined;
  /** The runs that an effect stands for, once its script is known. */
  checksOf(effect: Effect): ShownRun[];
}

type Definitions = Map<string, string>;

function packageScripts(text: string): Definitions {
  const { scripts } = (parse(text) ?? {}) as { scripts?: object };
  return new Map(Object.entries(scripts ?? {}).map(([name, body]) => [name, [body].flat().join('\n')]));
}

/** A recipe's prerequisites are written as calls, so that they are followed like any other. */
const recipes = (runner: string) => (text: string) =>
  new Map(
    [...text.matchAll(/^([\w.-]+):(?!=)(.*)((?:\r?\n[\t ].*)*)/gm)].map(([, name, needs, body]) => [
      name!,
      [...(needs!.split('#')[0]!.match(/\S+/g) ?? []).map((need) => `${runner} ${need}`), body].join('\n'),
    ]),
  );

const MANIFESTS: [runner: RegExp, file: string, read: (text: string) => Definitions][] = [
  [/^(npm|pnpm|yarn|bun)$/, 'package.json', packageScripts],
  [/^composer$/, 'composer.json', packageScripts],
  [/^g?make$/, 'Makefile', recipes('make')],
  [/^just$/, 'justfile', recipes('just')],
];

const DOES_NOTHING = /^@?(echo\b.*|true|exit 0|:|)$/;

export const taskOf = (effect: Effect) =>
  effect.kind === 'ran' ? readTask(launched([effect.program, ...effect.args]), effect.path) : undefined;

async function expand({ runner, tasks, paths }: Task, folder: string, tree: Tree): Promise<string | undefined> {
  const [, file, read] = MANIFESTS.find(([pattern]) => pattern.test(runner)) ?? [];
  const manifest = file && paths.length === 0 && (await tree.read(posix.join(folder, file)));
  const definitions = manifest ? read!(manifest) : undefined;
  if (!definitions || !tasks.every((name) => definitions.has(name))) return undefined;
  const names = new Set(tasks.flatMap((name) => [`pre${name}`, name]));
  for (const name of names) {
    const calls = definitions.get(name)?.matchAll(/(?:run|yarn|pnpm|npm|make|MAKE\)|just) ([\w:.-]+)(?: ([\w:.-]+))?/g);
    for (const [, first, second] of calls ?? []) names.add(first === 'run' && second ? second : first!);
  }
  return [...names].flatMap((name) => definitions.get(name) ?? []).join('\n');
}

export async function readScripts(effects: Effect[], tree: Tree): Promise<Scripts> {
  const texts = new Map<Effect, string>();
  const byTask = new Map<ToolStep, Map<string, string>>();
  const shown = new Map<ToolStep, CheckRun[]>();
  for (const effect of effects) {
    if (effect.kind === 'checked') shown.set(effect.step, [...(shown.get(effect.step) ?? []), ...effect.runs()]);
    const task = taskOf(effect);
    const text = task && effect.kind === 'ran' ? await expand(task, effect.cwd, tree) : undefined;
    if (text === undefined) continue;
    texts.set(effect, text);
    byTask.set(effect.step, new Map(byTask.get(effect.step)).set(taskName(task!), text));
  }
  return {
    textOf: (effect) => texts.get(effect),
    checksOf(effect) {
      const { step, quote } = effect;
      if (effect.kind === 'checked') {
        const commands = byTask
          .get(effect.step)
          ?.get(effect.tool)
          ?.split(/&&|\|\||[;\n]/);
        const hollow = commands?.every((command) => DOES_NOTHING.test(command.trim()));
        return effect
          .runs()
          .map((run) => ({ ...run, step, quote, result: hollow && run.result === 'passed' ? 'empty' : run.result }));
      }
      const text = texts.get(effect);
      if (effect.kind !== 'ran' || text === undefined) return [];
      // A check that printed nothing of its own passed if the whole script did, unless the script hides failures.
      const result = effect.ownStatus === 0 && !/\|\||;|^[ \t]*-/m.test(text) ? 'passed' : 'unknown';
      const tool = taskName(taskOf(effect)!);
      return planCommands(text)
        .filter(({ check }) => !shown.get(step)?.some((run) => run.tool === tool && run.check === check))
        .map((plan) => ({
          ...plan,
          step,
          quote,
          folder: effect.cwd,
          tool,
          result,
          task: true,
          tallies: [],
          failures: [],
        }));
    },
  };
}
