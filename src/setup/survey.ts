import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors.js';
import { Repository } from '../git/repository.js';
import { nameAgents } from '../record/agents.js';
import { STACKS, type Stack } from './stacks.js';

/** The files by which an agent's use shows. `hook` is its name for `sayso hook`. */
export const AGENTS = [
  { name: 'Claude Code', hook: 'claude', signs: ['CLAUDE.md', '.claude'] },
  { name: 'Codex', hook: 'codex', signs: ['.codex'] },
  { name: 'Gemini CLI', hook: 'gemini', signs: ['GEMINI.md', '.gemini'] },
  { name: 'Cursor', hook: 'cursor', signs: ['.cursor', '.cursorrules'] },
  { name: 'Copilot', hook: 'copilot', signs: ['.github/copilot-instructions.md', '.github/hooks'] },
];

export interface Survey {
  stacks: Stack[];
  test?: string;
  agents: string[];
}

/** The set-up is files to commit, so it takes a working tree. */
export async function openWorkingTree(folder?: string): Promise<Repository> {
  const repository = await Repository.open(folder);
  if (repository.bare) throw new InputError(`${repository.dir} has no working tree.`, 'Run this in a clone.');
  return repository;
}

/** The text of a file in the working tree, if it is there. */
export function readIn({ dir }: Repository, path: string): string | undefined {
  const isFile = statSync(join(dir, path), { throwIfNoEntry: false })?.isFile();
  return isFile ? new TextDecoder().decode(readFileSync(join(dir, path))) : undefined;
}

export async function survey(repository: Repository): Promise<Survey> {
  const names = readdirSync(repository.dir);
  const stacks = STACKS.filter(({ sign }) => names.some((name) => sign.test(name))).filter(
    ({ language }, index, found) => found.findIndex((first) => first.language === language) === index,
  );
  const hasTestScript = /"test"\s*:\s*"(?!echo \\"Error)/.test(readIn(repository, 'package.json') ?? '');
  const hasTarget = /^test\s*:/m.test(readIn(repository, 'Makefile') ?? '');
  const test = hasTarget
    ? 'make test'
    : stacks.find(({ language }) => language !== 'JavaScript' || hasTestScript)?.test;

  const log = (await repository.attempt(['log', '-z', '--max-count=200', '--format=%an <%ae>%n%B'])) ?? '';
  const commits = log.split('\0').map((entry) => ({ id: '', author: entry.split('\n', 1)[0]!, message: entry }));
  const byFiles = AGENTS.filter(({ signs }) => signs.some((sign) => existsSync(join(repository.dir, sign))));
  return { stacks, test, agents: [...new Set([...byFiles.map(({ name }) => name), ...nameAgents({ commits })])] };
}
