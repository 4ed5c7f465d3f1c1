import { outputLines } from '../../../../effects/runners/output.js';
import { readOutput } from '../../../../effects/runners/read.js';
import type { Effect } from '../../../../effects/types.js';
import type { Run } from './history.js';

/** How many effects after a run its saved output is looked for. */
const NEARBY = 30;

/** A run that sent its output to a file has the result that a later step shows of that file. */
export function withSavedOutput(run: Run, effects: Effect[]): Run {
  if (run.result !== 'unknown') return run;
  const near = effects.slice(Math.max(0, run.at - NEARBY), run.at + NEARBY);
  const saved = near.find((it) => it.kind === 'wrote' && it.step === run.step && it.quote === run.quote);
  if (saved?.kind !== 'wrote' || saved.how === 'appended') return run;
  const next = effects
    .slice(run.at, run.at + NEARBY)
    .find((it) => it.step !== run.step && 'path' in it && it.path === saved.path);
  if (next?.kind !== 'read') return run;
  const { step, quote } = next;
  const { failure, success, tallies, failures } = readOutput(run.check, outputLines(step.output, step.command ?? ''));
  // A part of the file can show a failure, but only a total shows a pass.
  const line = failure ?? (tallies.length > 0 ? success : undefined);
  return line
    ? { ...run, step, quote, tallies, failures, summary: line.raw, result: failure ? 'failed' : 'passed' }
    : run;
}
