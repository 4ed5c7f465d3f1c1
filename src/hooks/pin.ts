import { resolve } from 'node:path';
import { InputError } from '../errors.js';
import { defaultBranch } from '../git/range.js';
import { Repository } from '../git/repository.js';
import { Tree } from '../git/tree.js';
import { isContractPath, noteId, policyFiles, type TextFile } from '../policy/files.js';
import { shortId } from '../report/digest.js';
import { readIfThere } from '../support/read-if-there.js';
import { VERSION } from '../version.js';
import { workingContract, type HookContext } from './context.js';
import { foresee } from './foresee.js';
import type { Project } from './project.js';
import { SessionFile, type Rules, type Session } from './session.js';

const RECENT_SESSIONS = 3;

/** Fixes the rules for a session. Calls that it has already made are counted against them. */
export async function pin(context: HookContext, session: Session): Promise<void> {
  const { project, file, contractPath } = context;
  const { head, base, ...pinned } = await readPolicy(project, contractPath);
  Object.assign(session, { began: session.began ?? head, base, pinned, tallies: {}, tracer: undefined });
  for (const attempt of file.attempts()) Object.assign(session, foresee(context, session, attempt).next);
  SessionFile.forgetOld(project);
}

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
    (uncommitted ? onDisk(uncommitted, project.root) : undefined);
  const notes = files.filter(({ path }) => noteId(path));
  const digest = shortId(VERSION, JSON.stringify([notes, source]));
  const known = source || notes.length > 0 ? knownRules(project, digest) : { notes: [] };
  const rules: Rules = known ?? (await import('./rules.js')).parseRules(notes, source);
  const remotes = Object.fromEntries(
    [...urls.matchAll(/^(\S+)\t(\S+) \(push\)/gm)].map(([, name, url]) => [name!, url!]),
  );
  return { head, base, remotes, digest, notes: rules.notes, contract: rules.contract };
}

/** What a recent session made of the same files. */
function knownRules(project: Project, digest: string): Rules | undefined {
  const recent = SessionFile.all(project).slice(0, RECENT_SESSIONS);
  return recent.map((file) => file.read(true).pinned).find((pinned) => pinned?.digest === digest);
}

function onDisk(path: string, folder: string): TextFile {
  const text = readIfThere(resolve(folder, path));
  if (text === undefined) throw new InputError(`The contract ${path} is not there.`, 'Correct --contract in the hook.');
  return { path, text };
}
