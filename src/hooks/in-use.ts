import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.js';
import { nameAgents } from '../record/agents.js';
import { AGENT_NAMES, AGENTS, type AgentName } from './agents.js';

/** The names of the agents that have files here, or marks in the recent commits. */
export async function productsInUse(repository: Repository): Promise<string[]> {
  const log = (await repository.attempt(['log', '-z', '--max-count=200', '--format=%an <%ae>%n%B'])) ?? '';
  const commits = log.split('\0').map((entry) => ({ id: '', author: entry.split('\n', 1)[0]!, message: entry }));
  const byFiles = Object.values(AGENTS).filter(({ signs }) =>
    signs.some((sign) => existsSync(join(repository.dir, sign))),
  );
  return [...new Set([...byFiles.map(({ product }) => product), ...nameAgents({ commits })])];
}

/** Those of the products that take hooks. */
export const agentsAmong = (products: string[]): AgentName[] =>
  AGENT_NAMES.filter((agent) => products.includes(AGENTS[agent].product));
