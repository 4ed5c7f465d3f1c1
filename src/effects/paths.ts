import { posix } from 'node:path';

/** The two folders that give paths their short form. Either may be unknown. */
export interface Roots {
  repository?: string;
  home?: string;
}

const HOME = /^(?:\/root|\/(?:home|Users)\/[^/]+)(?=\/|$)/;
const DEVICE = /^(?:\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+)|-|[<>]\(.*)?$/s;

/** Gives a Windows path the form that its shells use: `C:\work` is `/c/work`. */
const withSlashes = (path: string) =>
  /^[a-z]:[\\/]/i.test(path) ? `/${path[0]!.toLowerCase()}${path.slice(2).replaceAll('\\', '/')}` : path;

const UNTIDY = /(?:^|\/)\.{1,2}(?:\/|$)|\/(?:\/|$)|^$/;

const tidy = (path: string) => (UNTIDY.test(path) ? posix.normalize(path).replace(/(?<=.)\/$/, '') : path);

export function rootsOf(repository: string | undefined, home?: string): Roots {
  const top = repository && tidy(withSlashes(repository));
  return { repository: top, home: home ?? top?.match(HOME)?.[0] };
}

const withHome = (path: string, home = '/home/~') =>
  path.replace(/^~(\w*)/, (_, user: string) => (user === 'root' ? '/root' : user ? `/home/${user}` : home));

/** The form that effects have: see `Action`. `cwd` is in that form too. */
export function resolvePath(written: string, cwd: string, { repository, home }: Roots): string {
  const folder = inRepository(cwd) && repository ? (cwd === '.' ? repository : `${repository}/${cwd}`) : cwd;
  const path = withSlashes(written);
  const joined = path === '.' ? folder : /^[/~$`]/.test(path) ? path : `${folder}/${path}`;
  const whole = tidy(joined.startsWith('~') ? withHome(joined, home) : joined);
  if (whole === repository) return '.';
  if (repository && whole.startsWith(`${repository}/`)) return whole.slice(repository.length + 1);
  return whole.replace(/^\/home\/~/, '~');
}

export const inRepository = (path: string): boolean => !/^(?:[/~$`]|\.\.(?:\/|$))/.test(path);

/** The path starts with a value that the log does not show. */
export const isUnplaced = (path: string): boolean => /^[$`]/.test(path);

export const isTemporary = (path: string): boolean =>
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders)|dev\/shm)\//.test(path);

/** A stream that is named like a file. */
export const isDevice = (path: string): boolean => DEVICE.test(path);

/** Writes any user's home folder as `~`, for comparing paths when the agent's own is unknown. */
export const fromHome = (path: string): string => path.replace(HOME, '~');

export const baseName = (path: string): string => (path.includes('/') ? posix.basename(path) : path);

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || (folder === '.' ? inRepository(path) : path.startsWith(folder === '/' ? '/' : `${folder}/`));
