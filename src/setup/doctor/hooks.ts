import type { Repository } from '../../git/repository.js';
import { AGENT_NAMES, AGENTS, type AgentName } from '../../hooks/agents.js';
import { agentsAmong, productsInUse } from '../../hooks/in-use.js';
import { isInstalled } from '../../hooks/install.js';
import type { Policy } from '../../policy/load.js';
import { note, ok, warning, type Diagnosis } from './diagnosis.js';

export async function examineHooks(repository: Repository, { contract }: Policy): Promise<Diagnosis[]> {
  const installed = AGENT_NAMES.filter((agent) => isInstalled(repository.dir, agent));
  const lacking = agentsAmong(await productsInUse(repository)).filter((agent) => !installed.includes(agent));
  if (installed.length + lacking.length === 0) return [note('No agent that takes hooks was found in use.')];
  const named = (agents: AgentName[]) =>
    new Intl.ListFormat('en-GB').format(agents.map((agent) => AGENTS[agent].product));
  const remedy = `Run \`sayso hook install ${lacking.join(' ')}\`.`;
  const gap = contract
    ? warning(`Nothing holds ${named(lacking)} to the contract during a run.`, remedy)
    : note(`No hooks are installed for ${named(lacking)}.`, remedy);
  return [
    ...(installed.length > 0 ? [ok(`The hooks are installed for ${named(installed)}.`)] : []),
    ...(lacking.length > 0 ? [gap] : []),
  ];
}
