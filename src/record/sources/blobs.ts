import { once } from 'node:events';
import { InputError } from '../../errors.js';
import type { Repository } from '../../git/repository.js';
import type { Entry } from '../read/entries.js';
import type { Transcript } from '../steps/transcript.js';

/** Reads a log from git's store, streamed. A long one may be in several blobs. */
export const readFromGit = async (repository: Repository, path: string, blobs: string[]): Promise<Transcript[]> =>
  (await import('../read/entries.js')).readEntry(inGit(repository, path, blobs));

const inGit = (repository: Repository, path: string, blobs: string[]): Entry => ({
  path,
  async *open() {
    for (const [index, blob] of blobs.entries()) {
      if (index > 0) yield Buffer.from('\n');
      const git = repository.start(['cat-file', 'blob', blob]);
      const closed = once(git, 'close');
      git.stdin.end();
      git.stderr.resume();
      yield* git.stdout;
      await closed;
      if (git.exitCode !== 0) throw new InputError(`${path} could not be read from git.`, 'Fetch it first.');
    }
  },
});
