import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { InputError } from '../errors.js';
import { Blobs } from './blobs.js';
import { GitError } from './error.js';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Ends the process, which then fails. */
  signal?: AbortSignal;
}

/** Settings of the user's that would change what git prints, or have it run a program. */
const NEUTRAL = ['core.quotePath=false', 'core.fsmonitor=false', 'core.hooksPath=/dev/null', 'color.ui=false'].flatMap(
  (setting) => ['-c', setting],
);

const PLAIN = { GIT_LITERAL_PATHSPECS: '1', GIT_NO_REPLACE_OBJECTS: '1', GIT_TERMINAL_PROMPT: '0' };

/** A large change asks thousands of questions at once. */
const inTurn = pLimit(8);

export class Repository {
  readonly blobs = new Blobs((args) => this.start(args));

  private constructor(
    /** The top of the working tree, or the git folder of a bare repository. */
    readonly dir: string,
    readonly gitDir: string,
    readonly bare: boolean,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  static async open(folder = '.'): Promise<Repository> {
    const dir = resolve(folder);
    const args = ['rev-parse', '--absolute-git-dir', '--is-bare-repository', '--show-cdup'];
    const env = { ...process.env, ...PLAIN };
    const isFolder = statSync(dir, { throwIfNoEntry: false })?.isDirectory();
    const answer = isFolder && (await new Repository(dir, dir, false, env).attempt(args));
    if (!answer) throw new InputError(`${dir} is not a git repository.`, 'Run sayso inside one, or pass --repo DIR.');
    const [gitDir = dir, bare, up = ''] = answer.split('\n');
    return new Repository(resolve(dir, up), gitDir, bare === 'true', env);
  }

  start(args: string[], { env, signal }: GitOptions = {}) {
    const child = spawn('git', [...NEUTRAL, ...args], {
      cwd: this.dir,
      env: { ...this.env, ...env },
    });
    signal?.addEventListener('abort', () => child.kill());
    return child;
  }

  bytes(args: string[], options: GitOptions = {}): Promise<Buffer> {
    return inTurn(async () => {
      const child = this.start(args, options);
      // git may exit before it has read its input; its status then says why.
      child.stdin.on('error', () => {}).end(options.input);
      const stdout: Buffer[] = [];
      const stderr: Buffer[] = [];
      child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      await once(child, 'close');
      if (child.exitCode !== 0) throw new GitError(args, child.exitCode, Buffer.concat(stderr).toString());
      return Buffer.concat(stdout);
    });
  }

  /** The command's output, without its last line break. */
  async run(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '');
  }

  /** For a command whose failure is an answer. */
  async attempt(args: string[], options?: GitOptions): Promise<string | undefined> {
    try {
      return await this.run(args, options);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  /** The commit that a ref names, if any. */
  commitOf(ref: string): Promise<string | undefined> {
    return this.attempt(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  }
}
