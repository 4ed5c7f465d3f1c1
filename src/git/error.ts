import { InputError } from '../errors.js';

export class GitError extends InputError {
  constructor(
    args: string[],
    readonly status: number | null,
    stderr: string,
  ) {
    super(
      `git ${args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-'))} failed: ${stderr.trim() || `exit status ${status}`}`,
      'Check that the repository is intact.',
    );
  }
}
