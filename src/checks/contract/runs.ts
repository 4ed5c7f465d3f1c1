import { rootsOf } from '../../effects/paths.js';
import type { Effect } from '../../effects/types.js';
import type { Contract } from '../../policy/contract.js';
import { citeStep, type Log, type Step, type ToolStep } from '../../record/types.js';
import { beginning, code, notChecked, type Breach } from './breach.js';
import { judgeUsage } from './clauses/spend.js';
import type { Placed } from './findings.js';
import { acrossLayers, isStrict, judgeCall, layersFor } from './referee.js';

/** An attempt counts even if it failed or timed out, but not if it was refused before it ran. */
export const attemptsIn = ({ steps }: Log): ToolStep[] =>
  steps.filter((step): step is ToolStep => step.kind === 'tool' && step.outcome !== 'refused');

/** Holds one run to the contract. Each run has its own counts and budgets. */
export function judgeRun(contract: Contract, log: Log, effects: Map<Step, Effect[]>): Placed[] {
  const run = { agent: log.agent, roots: rootsOf(log.cwd), tallies: {} };
  const place = (step: Step, breaches: Breach[], where?: string) =>
    breaches.map((breach) => ({
      ...breach,
      evidence: citeStep(step, breach.quote),
      where: where ?? `Step ${step.index}${step.subagent ? `, by the sub-agent ${code(step.subagent)},` : ''}`,
      counts: breach.problem !== undefined || isStrict(layersFor(contract, log.agent, step.subagent)),
    }));
  const ofCalls = attemptsIn(log).flatMap((step) =>
    place(step, judgeCall(contract, run, step, effects.get(step) ?? [])),
  );

  const lastSteps = new Map([
    [undefined, log.steps.at(-1)],
    ...log.steps.map((step) => [step.subagent, step] as const),
  ]);
  const ofWhole = [...lastSteps].flatMap(([subagent, last]) => {
    if (!last) return [];
    const quote = last.kind === 'tool' ? last.tool : beginning(last.text.trim());
    // A log does not say how much of its usage was a sub-agent's.
    const layers = layersFor(contract, log.agent, subagent).filter(({ keys }) => !subagent || keys[0] === 'subagents');
    const breaches = acrossLayers(layers, ({ terms }) => judgeUsage(terms, subagent ? undefined : log.usage, quote));
    if (log.partial && !subagent) breaches.push(notChecked('the steps that the log lacks', [], quote));
    return place(last, breaches, `The run up to step ${last.index}`);
  });
  return [...ofCalls, ...ofWhole];
}
