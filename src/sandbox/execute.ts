import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { atLatestOnExit } from './interrupt.js';
import type { Execution } from './types.js';

/** Of a longer output, the end is kept. */
const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
/** How long a process that left the group may keep the output open. */
const DRAIN_MS = 500;

interface Options {
  cwd: string;
  env: Record<string, string>;
  /** In seconds. */
  timeout: number;
}

/** Runs a program in a process group of its own, and ends the whole group when it exits or its time is up. */
export async function execute([program = '', ...args]: string[], { cwd, env, timeout }: Options): Promise<Execution> {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn');
  const endGroup = atLatestOnExit(() => {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // Every process of the group has exited already.
    }
  });

  const chunks: Buffer[] = [];
  let size = 0;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      if (size < 2 * MAX_OUTPUT_BYTES) return;
      chunks.push(Buffer.concat(chunks.splice(0)).subarray(-MAX_OUTPUT_BYTES));
      size = MAX_OUTPUT_BYTES;
    });
  }

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, timeout * 1000);
  const closed = once(child, 'close');
  await once(child, 'exit');
  clearTimeout(timer);
  endGroup();
  await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();

  const output = stripVTControlCharacters(Buffer.concat(chunks).toString()).replaceAll('\r\n', '\n');
  return { status: child.exitCode, timedOut, output };
}
