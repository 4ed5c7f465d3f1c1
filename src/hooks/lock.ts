import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../errors.js';
import { readIfThere } from '../support/read-if-there.js';

/** Less than the hook's own time limit, past which most agents let the call through. */
const PATIENCE_MS = 40_000;
const ABANDONED_MS = 60_000;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

function take(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

function isAbandoned(path: string): boolean {
  let holder = '';
  try {
    holder = readFileSync(path, 'utf8');
    if (holder) process.kill(Number(holder), 0);
    return Date.now() - statSync(path).mtimeMs > ABANDONED_MS;
  } catch (error) {
    // The holder may have let go, and ended, since its lock was read.
    return codeOf(error) === 'ESRCH' && readIfThere(path) === holder;
  }
}

/** Lets one process at a time do `work`, so that parallel calls cannot each spend the same budget. */
export async function withLock<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!take(path)) {
    if (Date.now() > deadline)
      throw new InputError(`Another hook has held ${path} for too long.`, 'Try the call again.');
    if (isAbandoned(path)) rmSync(path, { force: true });
    else await sleep(2 + Math.random() * 20);
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}
