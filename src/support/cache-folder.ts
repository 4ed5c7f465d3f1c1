import { homedir } from 'node:os';
import { join } from 'node:path';

/** A folder among the user's caches. */
export const cacheFolder = (name: string): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), name);
