import type { Repository } from '../../git/repository.js';
import { AGENT_NAMES, AGENTS } from '../../hooks/agents.js';
import { productsInUse } from '../../hooks/in-use.js';
import { isInstalled } from '../../hooks/install.js';
import type { Policy } from '../../policy/load.js';
import { note, ok, warning, type Diagnosis } from './diagnosis.js';

export async function examineHooks(repository: Repository, { contract }: Policy): Promise<Diagnosis[]> {
  const agents = await productsInUse(repository);
  const found = AGENT_NAMES.flatMap((hook) => {
    const name = AGENTS[hook].product;
    if (isInstalled(repository.dir, hook)) return [ok(`${name} has sayso's hooks.`)];
    if (!agents.includes(name)) return [];
    const remedy = `Run \`sayso hook install ${hook}\`.`;
    return [
      contract
        ? warning(`${name} is not held to the contract while it runs.`, remedy)
        : note(`${name} has no hooks.`, remedy),
    ];
  });
  return found.length > 0 ? found : [note('No agent that takes hooks was found in use.')];
}
