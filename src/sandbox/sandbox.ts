import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { InputError } from '../errors.js';
import type { Tree } from '../git/tree.js';
import { bubblewrap, bubblewrapWorks } from './bubblewrap.js';
import { checkOut, restore, write } from './checkout.js';
import { installedIn, isInside, lend } from './dependencies.js';
import { allowedEnvironment, OFFLINE } from './environment.js';
import { execute } from './execute.js';
import { goWorkspace } from './go.js';
import { atLatestOnExit } from './interrupt.js';
import { siteCustomize } from './python.js';
import type { Execution, Isolation, SandboxSettings } from './types.js';

/** A scratch checkout of one commit, with the user's installed dependencies. */
export interface Sandbox {
  /** The top of the checkout. */
  dir: string;
  /** A folder outside the checkout that commands can write to. */
  temp: string;
  isolation: Isolation;
  /** The variables that every command gets. */
  environment: Record<string, string>;
  /** Adds or replaces a file. The path cannot lead out of the checkout. */
  write(path: string, content: string | Uint8Array): void;
  /** Makes these files what they are in another commit. Those that it lacks are removed. */
  restore(tree: Tree, paths: string[]): Promise<void>;
  /** Runs the configured set-up command, if there is one. Resolves to its run if it failed. */
  setUp(): Promise<Execution | undefined>;
  /** Runs a shell command at the top of the checkout. `timeout` is in seconds. */
  run(command: string, timeout: number, env?: Record<string, string>): Promise<Execution>;
}

/** The isolation that code would get on this machine. */
export function isolationOf({ sandbox, network }: Pick<SandboxSettings, 'sandbox' | 'network'>): Isolation {
  if (sandbox !== 'off' && bubblewrapWorks()) {
    const description = `bubblewrap, with no home folder, no other processes and ${network ? 'the' : 'no'} network`;
    return { description, hidesSecrets: true };
  }
  const why = sandbox === 'off' ? 'is turned off' : 'does not work here';
  return { description: `a scratch checkout and a clean environment only (bubblewrap ${why})`, hidesSecrets: false };
}

/** Lends `use` a sandbox of the commit, and removes it afterwards, also on Ctrl-C. */
export async function withSandbox<T>(
  tree: Tree,
  settings: SandboxSettings,
  use: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const isolation = isolationOf(settings);
  if (settings.sandbox === 'required' && !isolation.hidesSecrets) {
    throw new InputError(
      'The config requires a sandbox, and bubblewrap does not work here.',
      'Install bubblewrap and allow user namespaces, or set `boundary.sandbox: auto`.',
    );
  }
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'sayso-run-')));
  const remove = atLatestOnExit(() => removeAll(scratch));
  try {
    return await use(await furnish(scratch, tree, settings, isolation));
  } finally {
    remove();
  }
}

async function furnish(scratch: string, tree: Tree, settings: SandboxSettings, isolation: Isolation): Promise<Sandbox> {
  const repository = realpathSync(tree.repository.dir);
  const allowed = allowedEnvironment(settings);
  const workspace = goWorkspace(repository, scratch, allowed);
  const [dir, temp] = [workspace?.dir ?? join(scratch, 'checkout'), join(scratch, 'tmp')];
  for (const folder of [dir, temp]) mkdirSync(folder, { recursive: true });
  const [installed, objects] = await Promise.all([
    installedIn(tree.repository, settings.dependencies),
    checkOut(tree, dir),
  ]);
  for (const path of installed) lend(path, repository, dir);

  const inCheckout = (list = '') =>
    list
      .split(delimiter)
      .filter(Boolean)
      .map((path) => (isAbsolute(path) && isInside(repository, path) ? join(dir, relative(repository, path)) : path));
  const python = dirname(write(scratch, 'python/sitecustomize.py', siteCustomize(repository, dir)));
  const programs = ['.venv/bin', 'venv/bin', 'node_modules/.bin']
    .filter((path) => installed.includes(dirname(path)) && !(allowed.VIRTUAL_ENV && path.includes('venv')))
    .map((path) => join(dir, path));
  const environment = {
    ...(isolation.hidesSecrets && !settings.network && OFFLINE),
    ...allowed,
    ...workspace?.variables,
    PATH: [...programs, ...inCheckout(allowed.PATH)].join(delimiter),
    PYTHONPATH: [python, ...inCheckout(allowed.PYTHONPATH)].join(delimiter),
    TMPDIR: temp,
  };
  const confinement = isolation.hidesSecrets
    ? bubblewrap({
        writable: [dir, temp],
        repository,
        checkout: dir,
        hidden: objects.filter((folder) => !isInside(repository, folder)).map(dirname),
        readable: [
          ...objects,
          python,
          ...installed.map((path) => join(repository, path)),
          ...settings.dependencies.filter(isAbsolute),
          ...(workspace ? [workspace.sources] : []),
        ],
        network: settings.network,
        // Go's cache knows a package by its path, so at the working tree's, which is the same each time, less is compiled.
        cwd: installed.length === 0 && !workspace && existsSync(join(dir, 'go.mod')) ? repository : dir,
      })
    : [];

  const shell = existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
  const keepingPythonHook = (command: string) =>
    command.replace(/(?<!\w)PYTHONPATH=/g, () => `PYTHONPATH="${python}":`);
  const run: Sandbox['run'] = (command, timeout, env) =>
    execute([...confinement, shell, '-c', `exec 2>&1\n${keepingPythonHook(command)}`], {
      cwd: dir,
      env: { ...environment, ...env },
      timeout,
    });
  return {
    dir,
    temp,
    isolation,
    environment,
    run,
    write: (path, content) => void write(dir, path, content),
    restore: (from, paths) => restore(dir, from, paths),
    async setUp() {
      const execution = settings.setup ? await run(settings.setup, settings.timeout) : undefined;
      return execution?.status === 0 ? undefined : execution;
    },
  };
}

function removeAll(folder: string): void {
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    remove();
  } catch {
    // A test may leave a folder read-only, as Go does with its modules.
    spawnSync('chmod', ['-R', 'u+rwx', folder]);
    remove();
  }
}
