import { execFileSync } from 'node:child_process';

const IDENTITY = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];

/** A function that runs git in the folder and returns what it prints. */
export const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync('git', [...IDENTITY, ...args], { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }).trim();
