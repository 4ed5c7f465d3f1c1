// Holds a path, as effects have it, against an entry of `paths`.
import { posix } from 'node:path';
import { fromHome, inRepository, type Roots } from '../../../effects/paths.js';
import { choices, fits, fitsPath, isGlob, leadsTo } from '../../../support/glob.js';

/** The globs that an entry stands for. A plain name covers what is inside it too. */
export const globsOf = (entry: string): string[] =>
  choices(entry.replaceAll('\\', '/').replace(/^\$HOME\b/, '~')).map((choice) => {
    const glob = posix.normalize(choice).replace(/\/$/, '');
    if (glob === '.') return '**';
    return choice.endsWith('/') || !isGlob(posix.basename(glob)) ? `${glob}/**` : glob;
  });

/** Each of an entry's globs beside the path in the same form. A relative glob says nothing of a path outside. */
function comparable(entry: string, path: string, { repository, home }: Roots): [glob: string, path: string][] {
  const whole = inRepository(path) && repository ? posix.join(repository, path) : path;
  return globsOf(entry).flatMap((glob): [string, string][] => {
    if (inRepository(glob)) return inRepository(path) ? [[glob, path]] : [];
    if (glob.startsWith('..')) return [[posix.join(repository ?? '.', glob), whole]];
    if (glob.startsWith('~') && home) return [[home + glob.slice(1), whole]];
    return glob.startsWith('~') || whole.startsWith('~') ? [[fromHome(glob), fromHome(whole)]] : [[glob, whole]];
  });
}

export const isCovered = (entry: string, path: string, roots: Roots): boolean =>
  comparable(entry, path, roots).some(([glob, path]) => fitsPath(glob, path));

/** Where a log does not say which folder is the repository, any tail of an absolute path may be its path there. */
export const mayBeCovered = (entry: string, path: string, { repository }: Roots): boolean =>
  repository === undefined && !inRepository(path) && globsOf(entry).some((glob) => fitsPath(`**/${glob}`, path));

/** A shell's glob is aimed at a name if it spells out how the name begins: `.env*` is, and `*.json` is not. */
const isAimedAt = (wanted: string, name: string) =>
  fits(wanted, name) || (!name.startsWith('*') && fits(name.replace(/\[[^\]/]{1,40}\]/g, '?'), wanted));

/** For `deny`. An entry that starts with `**` holds outside the repository too. */
export function isRuledOut(entry: string, path: string, roots: Roots): boolean {
  const anywhere = globsOf(entry).flatMap((glob): [string, string][] => (glob.startsWith('**/') ? [[glob, path]] : []));
  return [...comparable(entry, path, roots), ...anywhere].some(([glob, path]) => fitsPath(glob, path, isAimedAt));
}

/** Whether something that the entry covers could be inside the folder. */
export const isOnTheWay = (entry: string, folder: string, roots: Roots): boolean =>
  comparable(entry, folder, roots).some(([glob, folder]) => leadsTo(glob, folder));

/** Whether the entry names a place inside the folder outright, so that removing the folder surely takes it along. */
export const isNamedInside = (entry: string, folder: string, roots: Roots): boolean =>
  comparable(entry, folder, roots).some(([glob, folder]) => {
    const start = glob.split(/(?:^|\/)[^/]*[*?]/, 1)[0]!;
    return start !== '' && leadsTo(start, folder);
  });

/** The folder in which a path with a glob or an unknown part lies for sure. */
export function knownFolder(path: string): string {
  const names = path.split('/');
  const open = names.findIndex((name) => /[*?$`]/.test(name));
  return open < 0 ? path : names.slice(0, open).join('/') || (path.startsWith('/') ? '/' : '.');
}
