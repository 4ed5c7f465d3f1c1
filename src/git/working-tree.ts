import { InputError } from '../errors.js';
import { Repository } from './repository.js';

/** For a command that writes files to commit. */
export async function openWorkingTree(folder?: string): Promise<Repository> {
  const repository = await Repository.open(folder);
  if (repository.bare) throw new InputError(`${repository.dir} has no working tree.`, 'Run this in a clone.');
  return repository;
}
