import picomatch from 'picomatch';
import type { Repository } from '../../git/repository.js';
import { CONFIG_PATH, INVARIANTS_FOLDER } from '../../policy/files.js';
import { readIn } from '../survey.js';
import { WORKFLOWS_FOLDER } from '../workflows.js';
import { ok, warning, type Diagnosis } from './diagnosis.js';

/** In the order in which GitHub looks. */
const PLACES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

export function examineOwners(repository: Repository): Diagnosis[] {
  const remedy = 'Give /.sayso/ and /.github/ an owner in .github/CODEOWNERS.';
  const file = PLACES.find((path) => readIn(repository, path) !== undefined);
  if (!file)
    return [warning('There is no CODEOWNERS, so the rules and the workflow need no particular review.', remedy)];
  const text = readIn(repository, file)!;
  // A new workflow can set the statuses as well as sayso's own can.
  const wanted = {
    [CONFIG_PATH]: '.sayso/',
    [`${INVARIANTS_FOLDER}/any.yml`]: '.sayso/',
    [`${WORKFLOWS_FOLDER}/any.yml`]: 'the workflows',
    [file]: 'itself',
  };
  const open = new Set(Object.entries(wanted).flatMap(([path, name]) => (hasOwner(text, path) ? [] : name)));
  if (open.size > 0) return [warning(`${file} does not cover ${[...open].join(' or ')}.`, remedy)];
  return [ok(`${file} covers the rules, the workflows and itself.`)];
}

/** The last pattern that matches decides, and one with no owner frees the file. */
export function hasOwner(codeowners: string, path: string): boolean {
  const rules = codeowners.split('\n').map((line) => line.replace(/#.*/, '').trim().split(/\s+/));
  const rule = rules.findLast(([pattern]) => pattern && picomatch.isMatch(path, globsOf(pattern), { dot: true }));
  return rule !== undefined && rule.length > 1;
}

function globsOf(pattern: string): string[] {
  const name = pattern.replace(/\/$/, '');
  const glob = name.includes('/') ? name.replace(/^\//, '') : `**/${name}`;
  return pattern.endsWith('/*') ? [glob] : [glob, `${glob}/**`];
}
