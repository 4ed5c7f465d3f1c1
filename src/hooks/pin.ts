import { resolve } from 'node:path';
import type { Keys } from '../checks/contract/breach.js';
import { loadContract } from '../checks/contract/load.js';
import { isContractPath } from '../policy/files.js';
import { InputError } from '../errors.js';
import { defaultBranch } from '../git/range.js';
import { Repository } from '../git/repository.js';
import { Tree } from '../git/tree.js';
import { Invariant } from '../policy/invariant.js';
import { noteId, policyFiles, type TextFile } from '../policy/files.js';
import { parsePolicyFile } from '../policy/yaml.js';
import { readIfThere } from '../support/read-if-there.js';
import { workingContract, type HookContext } from './context.js';
import { foresee } from './foresee.js';
import type { Project } from './project.js';
import { SessionFile, type Pinned, type Session } from './session.js';

/** Fixes the rules for a session. Calls that it has already made are counted against them. */
export async function pin(context: HookContext, session: Session): Promise<void> {
  const { project, file, contractPath } = context;
  const { head, base, ...pinned } = await readPolicy(project, contractPath);
  Object.assign(session, { began: session.began ?? head, base, pinned, tallies: {}, tracer: undefined });
  for (const attempt of file.attempts()) Object.assign(session, foresee(context, session, attempt).next);
  SessionFile.forgetOld(project);
}

const orNothing = <T>(work: () => T): T | undefined => {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
};

/** The default branch's policy. A contract that is not there yet is taken from the working tree. */
export async function readPolicy(project: Project, contractPath?: string) {
  const repository = project.isRepository ? await Repository.open(project.root) : undefined;
  const [head, tip, urls = ''] = await Promise.all([
    repository?.commitOf('HEAD'),
    repository && defaultBranch(repository).catch(() => undefined),
    repository?.attempt(['remote', '--verbose']),
  ]);
  const base = tip ?? head;
  const files = repository && base ? await policyFiles(new Tree(repository, base)) : [];
  const uncommitted = workingContract(project);
  const source =
    (contractPath ? onDisk(contractPath, '.') : files.find(({ path }) => isContractPath(path))) ??
    (uncommitted && onDisk(uncommitted, project.root));
  // A note that cannot be read is the review's to report: it is no reason to deny a call.
  const notes = files.flatMap(({ path, text }) => {
    const id = noteId(path);
    const note = id && orNothing(() => parsePolicyFile(path, text, Invariant));
    return note ? { id, value: note.value } : [];
  });
  const remotes = Object.fromEntries(
    [...urls.matchAll(/^(\S+)\t(\S+) \(push\)/gm)].map(([, name, url]) => [name!, url!]),
  );
  return { head, base, remotes, notes, contract: source ? withLines(source) : undefined };
}

function onDisk(path: string, folder: string): TextFile {
  const text = readIfThere(resolve(folder, path));
  if (text === undefined) throw new InputError(`The contract ${path} is not there.`, 'Correct --contract in the hook.');
  return { path, text };
}

function withLines(source: TextFile): Pinned['contract'] {
  const { value, lineOf } = loadContract(source);
  const keysIn = (inner: unknown, keys: Keys): Keys[] =>
    Object.entries(typeof inner === 'object' ? (inner ?? {}) : {}).flatMap(([key, item]) => {
      const next = [...keys, Array.isArray(inner) ? Number(key) : key];
      return [next, ...keysIn(item, next)];
    });
  return {
    ...source,
    value,
    lines: Object.fromEntries(keysIn(value, []).map((keys) => [keys.join('.'), lineOf(keys)])),
  };
}
