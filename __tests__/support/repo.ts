import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

/** `null` deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export const gitEnv = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder that is removed when the test file ends. */
export function scratch(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sayso-test-')));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    if (content === null) {
      rmSync(path, { recursive: true });
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
}

/** A real repository with `base` on `main` and, if given, `head` on the branch `change`, which is checked out. */
export function makeRepo(base: Files, head?: Files, message = 'Change') {
  const dir = scratch();
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: dir, env: { ...process.env, ...gitEnv }, encoding: 'utf8', stdio: 'pipe' }).trim();
  const write = (files: Files) => writeFiles(dir, files);
  const commit = (files: Files, message = 'Change') => {
    write(files);
    git('add', '--all');
    // Each process counts here: the summary names the commit, and no maintenance is started.
    const summary = git(
      '-c',
      'core.abbrev=no',
      '-c',
      'maintenance.auto=false',
      'commit',
      '--allow-empty',
      '-m',
      message,
    );
    return /([\da-f]{40,64})] /.exec(summary)![1];
  };
  git('init', '--quiet', '--template=', '--initial-branch=main');
  commit(base, 'Base');
  if (head) {
    git('switch', '--quiet', '--create', 'change');
    commit(head, message);
  }
  return { dir, git, write, commit };
}
