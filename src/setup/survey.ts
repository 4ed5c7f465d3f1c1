import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.js';
import { productsInUse } from '../hooks/in-use.js';
import { STACKS, type Stack } from './stacks.js';

export interface Survey {
  stacks: Stack[];
  test?: string;
  agents: string[];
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
  return { stacks, test, agents: await productsInUse(repository) };
}
