// The commands of `sayso hook` that are for people. Each gives the text to print.
import { InputError } from '../errors.js';
import { openWorkingTree } from '../git/working-tree.js';
import { oneLine } from '../render/printable.js';
import { AGENT_NAMES, agentNamed, protocolOf, type AgentName } from './agents.js';
import { halt, haltOf, resume } from './halt.js';
import { agentsAmong, productsInUse } from './in-use.js';
import { installHooks, isInstalled, ownCommand, uninstallHooks } from './install.js';
import { readPolicy } from './pin.js';
import { findProject } from './project.js';
import { SessionFile } from './session.js';

export interface ManageOptions {
  repo?: string;
  command?: string;
  contract?: string;
}

const MAX_SESSIONS = 5;

/** Installs the hooks, and says what was done and what is left for a person. */
export function installFor(root: string, agents: AgentName[], command = ownCommand()): string[] {
  const lines = agents.flatMap((agent) => {
    const { path, changed } = installHooks(root, agent, command);
    const { afterInstall = [] } = protocolOf(agent);
    return changed ? [`Wrote ${path}`, afterInstall].flat() : `Kept  ${path}, which has the hooks.`;
  });
  const isLocal = /^node '?(?:\/|\w:)/.test(command);
  const advice =
    'The hooks name this copy of sayso by its path. To share them, put sayso on the PATH and install again.';
  return isLocal && agents.length > 0 ? [...lines, advice] : lines;
}

async function install(names: string[], { repo, command, contract }: ManageOptions): Promise<string[]> {
  if (contract) throw new InputError('install does not take --contract.', 'Commit it as .sayso/contract.yml.');
  const repository = await openWorkingTree(repo);
  const agents = names.length > 0 ? names.map(agentNamed) : agentsAmong(await productsInUse(repository));
  if (agents.length === 0)
    throw new InputError('No agent was found in use here.', `Name one or more of ${AGENT_NAMES.join(', ')}.`);
  return installFor(repository.dir, agents, command);
}

async function uninstall(names: string[], { repo }: ManageOptions): Promise<string[]> {
  const { dir } = await openWorkingTree(repo);
  const agents = names.length > 0 ? names.map(agentNamed) : AGENT_NAMES.filter((agent) => isInstalled(dir, agent));
  const changed = agents.map((agent) => uninstallHooks(dir, agent)).filter(({ changed }) => changed);
  return changed.length > 0
    ? changed.map(({ path }) => `Removed the hooks from ${path}`)
    : ['No hooks were installed.'];
}

async function status(_: string[], options: ManageOptions): Promise<string[]> {
  const project = findProject(options.repo);
  const { contract } = await readPolicy(project, options.contract);
  const sessions = SessionFile.all(project)
    .slice(0, MAX_SESSIONS)
    .map((file) => {
      const { tallies, denials } = file.read(true);
      const when = new Date(file.lastUsed).toISOString().slice(0, 16).replace('T', ' ');
      const { calls = 0, requests = 0 } = tallies[''] ?? {};
      return `Session:  ${file.agent}, ${when} UTC: ${calls} calls, ${requests} requests, ${denials} denied`;
    });
  return [
    `Hooks:    ${AGENT_NAMES.filter((agent) => isInstalled(project.root, agent)).join(', ') || 'none installed'}`,
    `Contract: ${contract?.path ?? 'none, so calls pass'}`,
    ...sessions,
    haltOf(project) ?? 'Not halted.',
  ];
}

export const MANAGE = {
  install,
  uninstall,
  status,
  async halt(words: string[], { repo }: ManageOptions): Promise<string[]> {
    const project = findProject(repo);
    await halt(project, `A person stopped the run${words.length > 0 ? ` (${oneLine(words.join(' '))})` : ''}.`);
    return [haltOf(project)!];
  },
  async resume(_: string[], { repo }: ManageOptions): Promise<string[]> {
    const project = findProject(repo);
    const wasHalted = haltOf(project) !== undefined;
    await resume(project);
    return [
      `${wasHalted ? 'The halt is lifted' : 'Nothing was halted'}. Running sessions will read the contract again.`,
    ];
  },
};
