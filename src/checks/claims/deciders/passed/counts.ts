import type { Tally } from '../../../../effects/runners/types.js';
import type { Run } from './history.js';

const sum = (tallies: Tally[], withSkipped = false) =>
  tallies.reduce((total, { passed, skipped }) => total + passed + (withSkipped ? skipped : 0), 0);

/**
 * How many tests a run passed, and the numbers that an honest report could give: those of any passing run or of one
 * of its parts, or of the runs on the final code together, with or without the skipped tests.
 */
export function countsOf(run: Run, current: Run[], all: Run[]): { total: number; plausible: Set<number> } {
  const distinct = new Map(current.map((it) => [[it.tool, it.folder, it.paths, it.names].join(), it]));
  const together = [...new Map([...distinct.values()].map(({ step, tallies }) => [step, tallies])).values()].flat();
  const groups = all
    .filter(({ result }) => result === 'passed')
    .flatMap(({ tallies }) => [tallies, ...tallies.map((tally) => [tally])]);
  const perFile = [...run.step.output.matchAll(/\((\d+) tests?\)/g)].map(([, count]) => Number(count));
  const verbose = run.step.output.match(/^--- PASS/gm)?.length ?? 0;
  const sums = [together, ...groups].flatMap((tallies) => [sum(tallies), sum(tallies, true)]);
  // With `| tail`, a runner that prints one summary for each binary shows only the last few.
  const cut = /^(cargo|dotnet|mvn)/.test(run.tool) && /\| *(tail|head|grep)/.test(run.step.command ?? '');
  return { total: cut ? 0 : sum(run.tallies), plausible: new Set([...sums, ...perFile, verbose]) };
}
