import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { GitError } from './error.js';

const COMMAND = ['cat-file', '--batch'];
const IDLE_MS = 1000;

interface Request {
  resolve(blob: Buffer | undefined): void;
  reject(error: unknown): void;
}

/** Reads blobs through one git process, since starting one costs more than most reads. It ends when left idle. */
export class Blobs {
  private child?: ChildProcessWithoutNullStreams;
  private readonly requests: Request[] = [];
  private idle?: NodeJS.Timeout;

  constructor(private readonly start: (args: string[]) => ChildProcessWithoutNullStreams) {}

  /** `name` is one line, such as `COMMIT:PATH`. Undefined if it names no blob. */
  read(name: string): Promise<Buffer | undefined> {
    const child = (this.child ??= this.open());
    if (this.requests.length === 0) this.setBusy(child, true);
    // Files are asked for by the hundred, and each write is a system call.
    child.stdin.cork();
    child.stdin.write(`${name}\n`);
    process.nextTick(() => child.stdin.uncork());
    return new Promise((resolve, reject) => this.requests.push({ resolve, reject }));
  }

  private open(): ChildProcessWithoutNullStreams {
    const child = this.start(COMMAND);
    let stderr = '';
    child.stdin.on('error', () => {});
    child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    child.stdout.on(
      'data',
      eachAnswer((blob) => {
        this.requests.shift()!.resolve(blob);
        if (this.requests.length === 0) this.setBusy(child, false);
      }),
    );
    const fail = (error: unknown) => {
      if (this.child !== child) return;
      this.child = undefined;
      clearTimeout(this.idle);
      for (const request of this.requests.splice(0)) request.reject(error);
    };
    once(child, 'close').then(() => fail(new GitError(COMMAND, child.exitCode, stderr)), fail);
    return child;
  }

  /** An idle reader does not keep the program running. */
  private setBusy(child: ChildProcessWithoutNullStreams, isBusy: boolean): void {
    for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle[isBusy ? 'ref' : 'unref']();
    clearTimeout(this.idle);
    if (isBusy) return;
    this.idle = setTimeout(() => {
      this.child = undefined;
      child.stdin.end();
    }, IDLE_MS).unref();
  }
}

/** Cuts git's output into answers: a line `ID TYPE SIZE` and the object, or one line that says it is missing. */
function eachAnswer(use: (blob: Buffer | undefined) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let lacking = 0;
  return (chunk) => {
    chunks.push(chunk);
    lacking -= chunk.length;
    if (lacking > 0) return;
    let rest = Buffer.concat(chunks);
    for (let start; (start = rest.indexOf('\n') + 1);) {
      const [, type, size] = /^[\da-f]+ (\w+) (\d+)\n$/.exec(rest.toString('utf8', 0, start)) ?? [];
      const end = size ? start + Number(size) + 1 : start;
      lacking = end - rest.length;
      if (lacking > 0) break;
      use(type === 'blob' ? rest.subarray(start, end - 1) : undefined);
      rest = rest.subarray(end);
    }
    chunks = [rest];
  };
}
