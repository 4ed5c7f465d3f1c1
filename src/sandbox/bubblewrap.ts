import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isInside } from './dependencies.js';

const CONFINED =
  '--ro-bind / / --dev /dev --proc /proc --unshare-all --cap-drop ALL --die-with-parent --new-session'.split(' ');

/** The parts of a home folder that hold toolchains and packages. Their neighbours hold credentials. */
const TOOLCHAINS = `.pyenv .local/lib .local/pipx .local/share/uv/python .local/share/uv/tools .local/share/pipx
  .local/share/virtualenvs .virtualenvs .cache/pypoetry/virtualenvs .conda/envs .nvm .volta .bun .deno .cache/node/corepack
  .local/share/pnpm .cache/ms-playwright go/pkg/mod sdk .rustup .cargo/bin .cargo/registry .cargo/git .m2/repository
  .m2/wrapper .gradle/caches .gradle/wrapper .sdkman .rbenv .rvm .local/share/gem .gem/ruby .dotnet .nuget/packages
  .asdf .tool-versions .local/share/mise .nix-profile`.split(/\s+/);
const TOOLCHAIN_VARIABLES = ['VIRTUAL_ENV', 'CONDA_PREFIX', 'GOROOT', 'GOMODCACHE', 'JAVA_HOME', 'RUSTUP_HOME'];

const probed = new Map<string, boolean>();

function works(args: string[]): boolean {
  const key = args.join(' ');
  if (!probed.has(key)) probed.set(key, spawnSync('bwrap', [...args, 'true']).status === 0);
  return probed.get(key)!;
}

/** Installed is not enough: many hosts deny the namespaces that it needs. */
export const bubblewrapWorks = (): boolean => works(CONFINED);

type Mount = [place: string, ...how: string[]];

export interface Layout {
  /** Each is a mount of its own, so that code inside cannot swap one for a link. */
  writable: string[];
  /** The user's working tree, and the checkout that is shown in its place. */
  repository: string;
  checkout: string;
  hidden: string[];
  /** Shown read-only, even inside a hidden folder. */
  readable: string[];
  network: boolean;
  /** Where the program starts. */
  cwd: string;
}

/** The command line that confines a program, up to the program's own name. */
export function bubblewrap({ writable, repository, checkout, hidden, readable, network, cwd }: Layout): string[] {
  const home = homedir();
  const secret = real([
    home,
    '/home',
    '/root',
    '/tmp',
    '/var/tmp',
    '/run',
    tmpdir(),
    process.env.RUNNER_TEMP,
    ...hidden,
  ]);
  const tools = real([...toolchains(home), ...(network ? ['/etc/resolv.conf'] : [])]).filter(
    (path) => !secret.some((folder) => isInside(path, folder)) && !isInside(repository, path),
  );
  const shownAgain = tools.filter((path) => secret.some((folder) => isInside(folder, path)));
  const mounts: Mount[] = [
    ...secret.map((path): Mount => [path, '--tmpfs']),
    ...shownAgain.map((path): Mount => [path, ...lent(path)]),
    [repository, '--bind', checkout],
    ...[...readable, ...real(readable)].map((path): Mount => [path, '--ro-bind-try', path]),
    ...goCache(home),
    ...writable.map((path): Mount => [path, '--bind', path]),
  ];
  // A mount covers what is below it, so the outer ones go first.
  const ordered = mounts.sort(([a], [b]) => a.length - b.length).flatMap(([place, ...how]) => [...how, place]);
  return ['bwrap', ...CONFINED, ...(network ? ['--share-net'] : []), ...ordered, '--chdir', cwd];
}

/** Build tools lock and unpack in their own folders. An overlay takes those writes and is thrown away. */
function lent(path: string): string[] {
  const overlay = ['--overlay-src', path, '--tmp-overlay'];
  const wanted = /\/\.(m2|gradle|cargo)\/(repository|caches|wrapper|registry|git)$/.test(path);
  return wanted && works([...CONFINED, ...overlay, path]) ? overlay : ['--ro-bind', path];
}

function real(paths: (string | undefined)[]): string[] {
  const resolved = paths.flatMap((path) => (path && isAbsolute(path) && existsSync(path) ? realpathSync(path) : []));
  return [...new Set(resolved)].filter((path) => path !== '/');
}

function toolchains(home: string): (string | undefined)[] {
  const programs = (process.env.PATH ?? '').split(delimiter);
  // A prefix holds the libraries of its programs. One directly under the home folder, as ~/.cargo, may hold more.
  const prefixes = programs
    .filter((path) => basename(path) === 'bin')
    .map((path) => dirname(path))
    .filter((prefix) => dirname(prefix) !== home || !basename(prefix).startsWith('.'));
  const named = TOOLCHAIN_VARIABLES.map((name) => process.env[name]);
  return [...programs, ...prefixes, ...named, ...TOOLCHAINS.map((path) => join(home, path))];
}

/** Without a cache Go compiles its standard library on every run. The tests get one apart from the user's own. */
function goCache(home: string): Mount[] {
  const cache = join(process.env.XDG_CACHE_HOME || join(home, '.cache'), 'sayso-sandbox', 'go-build');
  try {
    mkdirSync(cache, { recursive: true });
    return [[join(realpathSync(home), '.cache/go-build'), '--bind', cache]];
  } catch {
    return [];
  }
}
