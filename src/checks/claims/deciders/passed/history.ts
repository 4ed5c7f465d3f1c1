import { memoize } from '../../../../support/memoize.js';
import type { FileRole } from '../../../../change/types.js';
import type { Effect } from '../../../../effects/types.js';
import type { Step } from '../../../../record/types.js';
import type { Subject } from '../../../subject.js';
import type { Statement } from '../../types.js';
import { editsIn, experiments } from './edits.js';
import { withSavedOutput } from './saved-output.js';
import { readScripts, type Scripts, type ShownRun } from './scripts.js';

/** `at` is a place in the run's list of effects. */
export type Run = ShownRun & { at: number };

/** `role` is absent for a file that is no part of the change. */
export interface Edit {
  at: number;
  effect: Effect;
  path: string;
  role?: FileRole;
}

/** What the log shows of checks and edits, up to some point. */
export interface History {
  subject: Subject;
  steps: Step[];
  effects: Effect[];
  scripts: Scripts;
  runs: Run[];
  edits: Edit[];
  /** The history as it was when the statement was made, where the log tells. */
  until(statement: Statement): History;
}

export const historyOf = memoize(build, new WeakMap());

async function build(subject: Subject): Promise<History> {
  const { effects } = subject.activity;
  const scripts = await readScripts(effects, subject.range.head);
  const aside = experiments(effects);
  const checked = effects.flatMap((effect, at) => scripts.checksOf(effect).map((run): Run => ({ ...run, at })));
  const runs = checked.filter(({ at }) => !aside.has(at)).map((run) => withSavedOutput(run, effects));
  const edits = editsIn(effects, subject.change.files).filter(({ at }) => !aside.has(at));

  const upTo = (steps: Step[]): History => {
    const kept = new Set(steps);
    return {
      subject,
      steps,
      scripts,
      effects: effects.filter(({ step }) => kept.has(step)),
      runs: runs.filter(({ step }) => kept.has(step)),
      edits: edits.filter(({ effect }) => kept.has(effect.step)),
      until: (statement) => upTo(steps.slice(0, placeOf(statement, subject) + 1 || undefined)),
    };
  };
  return upTo(subject.record.steps);
}

/** The step that holds the words or makes their commit, or -1. */
function placeOf({ origin }: Statement, { record }: Subject): number {
  const title = record.commits.find(({ id }) => id === origin.path)?.message.split('\n')[0];
  return record.steps.findLastIndex((step) =>
    origin.source === 'log'
      ? step.log === origin.path && step.index === origin.step
      : title !== undefined && step.kind === 'tool' && step.command?.includes('commit') && step.command.includes(title),
  );
}
