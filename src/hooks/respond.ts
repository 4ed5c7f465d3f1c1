import { InputError, messageOf } from '../errors.js';
import { DENIED, protocolOf, type AgentName, type Decision } from './agents.js';
import { beforeTool } from './before.js';
import { workingContract } from './context.js';
import { readEvent, type HookEvent } from './event.js';
import { haltedDecision, haltOf } from './halt.js';
import { findProject } from './project.js';
import { SessionFile } from './session.js';

export interface HookOptions {
  repo?: string;
  contract?: string;
  /** Told why the review at stop could not be made. */
  onFault: (message: string) => void;
}

/** Answers one event in the agent's protocol. It never throws: most agents take a crash for a yes. */
export async function respond(
  agent: AgentName,
  read: () => Promise<string>,
  options: HookOptions,
): Promise<object | undefined> {
  const { answer } = protocolOf(agent);
  let event: HookEvent | undefined;
  try {
    event = readEvent(await read());
    return answer(event ? await decide(agent, event, options) : { kind: 'pass', atStop: true });
  } catch (error) {
    const cause = `${messageOf(error)}${error instanceof InputError ? ` ${error.remedy}` : ''}`;
    if (event?.kind !== 'stop') {
      const reason = `${DENIED}, which could not check the call. Tell the person: ${cause}`;
      return answer({ kind: 'deny', reason, urgent: true });
    }
    // Holding the agent back for a fault that it cannot mend would be a loop.
    options.onFault(`sayso could not review the work: ${cause}`);
    return answer({ kind: 'pass', atStop: true });
  }
}

async function decide(agent: AgentName, event: HookEvent, { repo, contract }: HookOptions): Promise<Decision> {
  const { folderVariable = '' } = protocolOf(agent);
  const project = findProject(repo ?? (process.env[folderVariable] || event.workspace) ?? event.cwd);
  const context = { agent, project, file: SessionFile.of(project, agent, event.session), contractPath: contract };
  const halted = haltOf(project);
  if (event.kind === 'stop') {
    return halted === undefined ? (await import('./stop.js')).atStop(context, event) : { kind: 'pass', atStop: true };
  }
  if (halted !== undefined) return haltedDecision(halted);
  const mayBeBound = contract ?? workingContract(project) ?? context.file.lastUsed > 0;
  if (!mayBeBound && !project.isRepository) return { kind: 'pass' };
  try {
    return await beforeTool(context, event);
  } catch (error) {
    // Without a contract, a git folder that cannot be written is no reason to hold the agent up.
    if (!mayBeBound && /^(?:EACCES|EPERM|EROFS)$/.test((error as NodeJS.ErrnoException).code ?? ''))
      return { kind: 'pass' };
    throw error;
  }
}
