import type { Repository } from '../../git/repository.js';
import type { Policy } from '../../policy/load.js';
import { AGENTS, readIn, survey } from '../survey.js';
import { note, ok, warning, type Diagnosis } from './diagnosis.js';

const FILES: Record<string, string[]> = {
  claude: ['.claude/settings.json', '.claude/settings.local.json'],
  codex: ['.codex/hooks.json'],
  gemini: ['.gemini/settings.json'],
  cursor: ['.cursor/hooks.json'],
  copilot: ['.github/hooks/sayso.json'],
};

export async function examineHooks(repository: Repository, { contract }: Policy): Promise<Diagnosis[]> {
  const { agents } = await survey(repository);
  const found = AGENTS.flatMap(({ name, hook }) => {
    const isInstalled = FILES[hook]!.some((path) => readIn(repository, path)?.includes(`hook ${hook}`));
    if (isInstalled) return [ok(`${name} has sayso's hooks.`)];
    if (!agents.includes(name)) return [];
    const remedy = 'Run `sayso init --hooks`.';
    return [
      contract
        ? warning(`${name} is not held to the contract while it runs.`, remedy)
        : note(`${name} has no hooks.`, remedy),
    ];
  });
  return found.length > 0 ? found : [note('No agent that takes hooks was found in use.')];
}
