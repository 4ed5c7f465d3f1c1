import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.js';
import { productsInUse } from '../hooks/in-use.js';
import type { TextFile } from '../policy/files.js';
import { STACKS } from './stacks.js';
import { WORKFLOWS_FOLDER } from './workflows.js';

export interface Survey {
  languages: string[];
  /** The workflow steps that install what the tests need. */
  install: string[];
  test?: string;
  agents: string[];
}

/** The text of a file in the working tree, if it is there. */
export function readIn({ dir }: Repository, path: string): string | undefined {
  const isFile = statSync(join(dir, path), { throwIfNoEntry: false })?.isFile();
  return isFile ? new TextDecoder().decode(readFileSync(join(dir, path))) : undefined;
}

export function workflowsIn(repository: Repository): TextFile[] {
  const folder = join(repository.dir, WORKFLOWS_FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /\.ya?ml$/.test(name))
    .map((name) => `${WORKFLOWS_FOLDER}/${name}`)
    .map((path) => ({ path, text: readIn(repository, path) ?? '' }));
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
  const read = (path: string) => readIn(repository, path);
  const project = {
    read,
    workflows: workflowsIn(repository)
      .map(({ text }) => text)
      .join('\n'),
  };
  const [languages, install] = [
    stacks.map(({ language }) => language),
    stacks.flatMap(({ install }) => install(project)),
  ];
  return { languages, install, test, agents: await productsInUse(repository) };
}
