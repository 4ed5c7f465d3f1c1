import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { shortId } from '../report/digest.js';

export interface Project {
  /** The top of the working tree, or the folder itself outside a repository. */
  root: string;
  isRepository: boolean;
  /** Where the hooks keep their state. */
  store: string;
}

/** Finds the repository without starting git, which every tool call would pay for. */
export function findProject(folder = '.'): Project {
  const start = resolve(folder);
  for (let root = start; ; root = dirname(root)) {
    const git = join(root, '.git');
    const stats = statSync(git, { throwIfNoEntry: false });
    const linked = stats?.isFile() ? /^gitdir: (.+)/.exec(readFileSync(git, 'utf8'))?.[1] : undefined;
    if (stats) return { root, isRepository: true, store: resolve(root, linked ?? '.git', 'sayso') };
    if (root === dirname(root)) break;
  }
  const states = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  return { root: start, isRepository: false, store: join(states, 'sayso', shortId(start)) };
}
