import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { artifactsOfRun, filesIn } from '../artifacts.js';
import type { Job } from './job.js';
import { attempt } from './log.js';

/**
 * The folder of the model's answers, filled from the artifact of the last review. Unlike the Actions cache, an artifact
 * reaches every event of the pull request. Each answer is signed, so it does not matter who else could write one.
 */
export async function restoreCache({ github, inputs, folder }: Job, lastRun?: number): Promise<string> {
  const cacheDir = join(folder, 'answers');
  mkdirSync(cacheDir, { recursive: true });
  if (!lastRun) return cacheDir;
  await attempt("reuse the model's earlier answers", 'actions: read', async () => {
    const artifacts = await artifactsOfRun(github, lastRun);
    const kept = artifacts.find(({ name, expired }) => name === `${inputs.name}-report` && !expired);
    for (const [path, bytes] of kept ? await filesIn(github, kept, /^answers\/\w+$/) : []) {
      writeFileSync(join(cacheDir, basename(path)), bytes);
    }
  });
  return cacheDir;
}
