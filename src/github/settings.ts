import { InputError } from '../errors.js';
import type { Tree } from '../git/tree.js';
import { Config } from '../policy/config.js';
import { noteId, policyFiles } from '../policy/files.js';
import { parsePolicy } from '../policy/load.js';

/**
 * The base branch's config, even beside a broken note or contract. One that is itself broken gives the defaults: the
 * review reports the fault, and somebody must be able to accept the pull request that mends it.
 */
export async function configOf(base: Tree): Promise<Config> {
  const files = (await policyFiles(base)).filter(({ path }) => !noteId(path) && /\/config\.ya?ml$/i.test(path));
  try {
    return parsePolicy(files).config;
  } catch (error) {
    if (error instanceof InputError) return Config.parse({});
    throw error;
  }
}
