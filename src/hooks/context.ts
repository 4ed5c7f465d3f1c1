import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentName } from './agents.js';
import type { Project } from './project.js';
import type { Session, SessionFile } from './session.js';

export interface HookContext {
  agent: AgentName;
  project: Project;
  file: SessionFile;
  /** The path of a contract to use in place of the default branch's. */
  contractPath?: string;
}

export const workingContract = ({ root }: Project): string | undefined =>
  ['.sayso/contract.yml', '.sayso/contract.yaml'].find((path) => existsSync(join(root, path)));

/** Reads the policy once a session, and again if a first contract has appeared. Only this needs git and YAML. */
export async function requirePinned(context: HookContext, session: Session): Promise<void> {
  const isNew = !session.pinned?.contract && (context.contractPath ?? workingContract(context.project));
  if (!session.pinned || isNew) await (await import('./pin.js')).pin(context, session);
}
