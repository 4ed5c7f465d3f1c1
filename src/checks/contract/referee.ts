// The one judge of a call, for the review and for the live hooks. It loads nothing heavy.
import type { Roots } from '../../effects/paths.js';
import type { Effect } from '../../effects/types.js';
import type { Contract, Terms } from '../../policy/contract.js';
import type { ToolStep } from '../../record/types.js';
import type { Breach, Keys, Tally } from './breach.js';
import { actions } from './clauses/actions.js';
import { commands } from './clauses/commands.js';
import { egress } from './clauses/egress.js';
import { paths } from './clauses/paths.js';
import { calls } from './clauses/spend.js';
import { tools } from './clauses/tools.js';
import { unseen } from './clauses/unseen.js';

const CLAUSES = [tools, commands, paths, egress, actions, calls, unseen];

/** One set of terms, and where it stands in the contract. */
export interface Layer {
  keys: Keys;
  terms: Terms;
}

export interface Run {
  /** The agent's product name. */
  agent?: string;
  roots: Roots;
  /** By layer. Judging a call adds to them. */
  tallies: Record<string, Tally>;
}

/** `Claude Code` is `claude`. */
export const agentKey = (name: string): string => name.toLowerCase().split(' ')[0]!;

/** The terms that bind an agent or its sub-agent. All of them hold at once. */
export function layersFor(contract: Contract, agent?: string, subagent?: string): Layer[] {
  const under = (key: 'agents' | 'subagents', isMeant: (name: string) => boolean): Layer[] =>
    Object.entries(contract[key] ?? {}).flatMap(([name, terms]) => (isMeant(name) ? { keys: [key, name], terms } : []));
  const named = under('subagents', (name) => name.toLowerCase() === subagent?.toLowerCase());
  return [
    { keys: [], terms: contract },
    ...under('agents', (name) => agent !== undefined && agentKey(name) === agentKey(agent)),
    ...(named.length > 0 ? named : under('subagents', (name) => name === '*' && subagent !== undefined)),
  ];
}

/** Gives a layer's breaches their place in the whole contract. One that an outer layer has too is dropped. */
export function acrossLayers(layers: Layer[], judge: (layer: Layer) => Breach[]): Breach[] {
  const found = new Map<string, Breach>();
  for (const layer of layers) {
    for (const { clause, amendment, ...breach } of judge(layer)) {
      const id = `${breach.rule} ${breach.about} ${breach.problem ? '' : clause[0]}`;
      const at = [...layer.keys, ...(amendment?.at ?? clause)];
      if (found.has(id)) continue;
      found.set(id, { ...breach, clause: [...layer.keys, ...clause], amendment: amendment && { ...amendment, at } });
    }
  }
  return [...found.values()];
}

export const isStrict = (layers: Layer[]): boolean => layers.some(({ terms }) => terms.strict);

/** What one call breaks, and what cannot be checked of it. */
export function judgeCall(contract: Contract, run: Run, step: ToolStep, effects: Effect[]): Breach[] {
  const layers = layersFor(contract, run.agent, step.subagent);
  return acrossLayers(layers, ({ keys, terms }) => {
    const owner = keys[0] === 'subagents' ? `subagents.${step.subagent}` : keys.join('.');
    const tally = (run.tallies[owner] ??= { calls: 0, requests: 0, actions: [] });
    const trusted = terms.commands?.trusted ?? contract.commands?.trusted;
    const hearing = { step, effects, tally, roots: run.roots };
    return CLAUSES.flatMap((clause) =>
      clause({ ...hearing, terms: { ...terms, commands: { ...terms.commands, trusted } } }),
    );
  });
}
