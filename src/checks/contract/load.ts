import { InputError } from '../../errors.js';
import { Contract } from '../../policy/contract.js';
import { suggest } from '../../policy/explain.js';
import type { TextFile } from '../../policy/files.js';
import { parsePolicyFile, type PolicyFile } from '../../policy/yaml.js';
import { clauseName } from './breach.js';
import { agentKey } from './referee.js';
import { widenings } from './widening.js';

/** The first word of each name that a log or a hook gives its agent. */
const AGENTS = 'claude codex gemini cursor copilot aider cline opencode openhands qwen swe-agent mini-swe-agent'.split(
  ' ',
);

/** Refuses terms for an agent that no log names, and terms that are wider than the contract's own. */
export function requireNarrowing({ path, value, lineOf }: PolicyFile<Contract>): void {
  const unknown = Object.keys(value.agents ?? {}).find((name) => !AGENTS.includes(agentKey(name)));
  if (unknown !== undefined) {
    const line = lineOf(['agents', unknown]);
    throw new InputError(`${path}:${line}: \`${unknown}\` is not a known agent.`, suggest(unknown, AGENTS));
  }
  for (const section of ['agents', 'subagents'] as const) {
    for (const [name, terms] of Object.entries(value[section] ?? {})) {
      const [wider] = widenings(value, terms, true);
      if (!wider) continue;
      throw new InputError(
        `${path}:${lineOf([section, name, ...wider.keys])}: \`${clauseName([section, name])}\` is wider than ` +
          `the contract itself: it permits ${wider.permits}.`,
        'Such terms may only narrow. Remove it there, or permit it at the top too.',
      );
    }
  }
}

export function loadContract({ path, text }: TextFile): PolicyFile<Contract> {
  const contract = parsePolicyFile(path, text, Contract);
  requireNarrowing(contract);
  return contract;
}
