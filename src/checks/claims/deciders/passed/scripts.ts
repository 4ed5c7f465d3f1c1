import { launched } from '../../../../effects/runners/launchers.js';
import { checkReader } from '../../../../effects/runners/read.js';
import { readTask, taskName } from '../../../../effects/runners/tasks.js';
import type { CheckRun } from '../../../../effects/runners/types.js';
import type { Effect, EffectOf } from '../../../../effects/types.js';
import type { Tree } from '../../../../git/tree.js';
import { memoize } from '../../../../support/memoize.js';
import { scriptOf } from './manifests.js';

export type ShownRun = CheckRun & Pick<Effect, 'step' | 'quote' | 'on'>;

/** What the project's own manifests say of the scripts that the agent ran. */
export interface Scripts {
  /** The commands behind a script, with those of the scripts that it calls. */
  textOf(effect: Effect): string | undefined;
  /** The runs that an effect stands for, once its script is known. */
  checksOf(effect: Effect): ShownRun[];
}

const DOES_NOTHING = /^@?(echo\b.*|true|exit 0|:|)$/;

export const taskOf = (effect: Effect) =>
  effect.kind === 'ran' ? readTask(launched([effect.program, ...effect.args]), effect.path) : undefined;

export async function readScripts(effects: Effect[], tree: Tree): Promise<Scripts> {
  const texts = new Map<Effect, string>();
  /** The checks that are read again, with the script. */
  const replaced = new Set<Effect>();
  let latest: Effect | undefined;
  for (const effect of effects) {
    if (effect.kind === 'checked' && latest && texts.has(latest) && effect.tool === taskName(taskOf(latest)!))
      replaced.add(effect);
    if (effect.kind !== 'ran') continue;
    latest = effect;
    const task = effect.wraps ? undefined : taskOf(effect);
    const text = task && (await scriptOf(task, effect.on ? '.' : effect.cwd, tree));
    if (text !== undefined) texts.set(effect, text);
  }

  const readerOf = memoize(({ output, command }: Effect['step']) => checkReader(output, command));
  function withScript(effect: EffectOf<'ran'>, text: string): CheckRun[] {
    const { step, outcome, ownStatus } = effect;
    const status = ownStatus ?? (outcome === 'failed' && step.outcome === 'ok' ? 1 : undefined);
    const isHollow = text.split(/&&|\|\||[;\n]/).every((command) => DOES_NOTHING.test(command.trim()));
    const runs = readerOf(step)(effect, status, text)?.runs() ?? [];
    return runs.map((run) => (isHollow && run.result === 'passed' ? { ...run, result: 'empty' } : run));
  }

  return {
    textOf: (effect) => texts.get(effect),
    checksOf(effect) {
      const { step, quote, on } = effect;
      const text = texts.get(effect);
      const runs =
        effect.kind === 'ran' && text !== undefined
          ? withScript(effect, text)
          : effect.kind === 'checked' && !replaced.has(effect)
            ? effect.runs()
            : [];
      return runs.map((run) => ({ ...run, step, quote, on }));
    },
  };
}
