// The kill switch: one file, which holds for every agent and session in the working tree.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfThere } from '../support/read-if-there.js';
import { DENIED, type Decision } from './agents.js';
import type { Project } from './project.js';
import { SessionFile } from './session.js';

const switchOf = ({ store }: Project) => join(store, 'halted');

/** Why the agents are halted and how to roll back, if they are. */
export const haltOf = (project: Project): string | undefined => readIfThere(switchOf(project));

export const haltedDecision = (notice: string): Decision & { kind: 'deny' } => ({
  kind: 'deny',
  reason: `${DENIED}. Stop, and show the person this.\n${notice}`,
  urgent: true,
});

/** `file` is the session to roll back. By default that is the latest. */
export async function halt(project: Project, cause: string, file = SessionFile.all(project)[0]): Promise<void> {
  const notice = `Halted: ${cause} Every call is denied until a person runs \`sayso hook resume\`.`;
  mkdirSync(project.store, { recursive: true });
  // The switch is thrown first: working out the way back reads the whole log.
  writeFileSync(switchOf(project), notice);
  if (!file) return;
  const { wayBack } = await import('./rollback.js');
  writeFileSync(switchOf(project), `${notice}\n\n${await wayBack(project, file)}`);
}

/** Lifts the switch, and has each session read the policy again. What a session has used up stays used. */
export async function resume(project: Project): Promise<void> {
  for (const file of SessionFile.all(project)) {
    await file.update((session) => Object.assign(session, { pinned: undefined, denials: 0, answers: [] }), true);
  }
  rmSync(switchOf(project), { force: true });
}
