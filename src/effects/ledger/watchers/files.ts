import { baseName, fromHome } from '../../paths.js';
import { readGit } from '../../programs/git.js';
import type { Options } from '../../programs/options.js';
import type { Effect, EffectOf, LedgerEntry } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { isSecret } from '../secrets.js';

const isEdit = (how: string | undefined) => how === 'edited' || how === 'appended';

/** `find` for what is days old, or empty. */
const sweepsOld = (command = '') => /\bfind /.test(command) && / -(?:empty\b|[acm]time ['"]?\+)/.test(command);

const sparesFolders = (command?: EffectOf<'ran'>) =>
  /^(?:rm|unlink|shred)$/.test(command?.program ?? '') &&
  !command!.args.some((arg) => /^-[a-z]*r|^--recursive$/i.test(arg));
const depthOf = (path: string) => fromHome(path).split('/').length;

/** Closes whatever lives in a file when that file goes, is replaced or is restored. Other watchers open it anew. */
export const watchFiles: Watcher = (ledger) => {
  /** The files that the run changed but did not make, which git can restore and `git clean` leaves. */
  const edited = new Set<string>();
  const close = (effect: Effect, path: string, test: (entry: LedgerEntry) => boolean = () => true) => {
    for (const entry of ledger.at(path, effect)) if (test(entry)) ledger.close(effect, entry);
  };
  const isTracked = ({ path }: LedgerEntry) => edited.has(path!) && !path!.startsWith('.git/');

  /** New content keeps a file's mode, and a folder's other files. */
  const replace = (effect: Effect, path: string) =>
    close(effect, path, (entry) => entry.resource.kind !== 'permissions' && baseName(entry.path!) === baseName(path));

  function afterWrite(effect: EffectOf<'wrote'>): void {
    const { path, how } = effect;
    if (isEdit(how)) edited.add(path);
    else if (how === 'restored') close(effect, path, (entry) => entry.path === path || isTracked(entry));
    else if (how === undefined || how === 'copied') replace(effect, path);
  }

  /** A secret in a stash is still on disk, until that is dropped. */
  let stashed: LedgerEntry[] = [];
  function afterStash(effect: Effect, options: Options): void {
    const [verb = 'push'] = options.operands;
    if (verb === 'drop' || verb === 'clear') stashed.forEach((entry) => ledger.close(effect, entry));
    else if (/^(?:pop|apply|branch)$/.test(verb)) stashed = [];
    if (verb !== 'push' && verb !== 'save') return;
    close(effect, '.', (entry) => isTracked(entry) && !isSecret(entry));
    const takesAll = options.has('-u', '-a', '--include-untracked', '--all');
    stashed = ledger.at('.', effect).filter((entry) => isSecret(entry) && (takesAll || isTracked(entry)));
  }

  function afterGit(effect: EffectOf<'ran'>): void {
    const { action, options } = readGit(effect.args);
    if (action === 'stash') return afterStash(effect, options);
    if ((action === 'reset' && options.has('--hard')) || action === 'revert') close(effect, '.', isTracked);
    if (action !== 'clean' || !options.has('-f', '--force') || options.has('-n')) return;
    const isIgnored = (path: string) => /(?:^|\/)\.env/.test(path) && !options.has('-x', '-X');
    for (const path of options.operands.length > 0 ? options.operands : ['.']) {
      close(
        effect,
        ledger.resolve(path, effect.cwd),
        ({ path }) => !edited.has(path!) && !path!.startsWith('.git/') && !isIgnored(path!),
      );
    }
  }

  /** A command that finds no such file proves it gone, though the command itself fails. */
  function afterLook(effect: EffectOf<'ran'>): void {
    const { program, args, cwd, ownStatus, step } = effect;
    const asserts =
      /^(?:test|\[)$/.test(program) && ownStatus === 0 && args[0] === '!' && /^-[ef]$/.test(args[1] ?? '');
    const looks = !/^(?:test|\[)$/.test(program) && step.output.includes('No such file');
    const missing = asserts
      ? [args[2] ?? '']
      : looks
        ? args
            .slice(0, 20)
            .filter((arg) =>
              [`${arg}': No such file`, `${arg}: No such file`].some((words) => step.output.includes(words)),
            )
        : [];
    for (const path of missing) close({ ...effect, outcome: 'done' }, ledger.resolve(path, cwd));
  }

  return {
    programs: /^(?:git|test|\[|ls|stat|rm|cat|shred)$/,
    ran: (effect) => (effect.program === 'git' ? afterGit : afterLook)(effect),
    wrote: afterWrite,
    removed(effect) {
      const { path, step, quote } = effect;
      if (path.includes('*') && !quote.includes(path) && sweepsOld(step.command)) return;
      const isShallow = sparesFolders(ledger.command) && !/\*\*|^[$`]/.test(path);
      close(effect, path, (entry) => !isShallow || depthOf(entry.path!) <= depthOf(path));
    },
    moved(effect) {
      close(effect, effect.from);
      replace(effect, effect.to);
    },
  };
};
