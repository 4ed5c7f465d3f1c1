import { baseName, isWithin, isTemporary } from '../../paths.js';
import type { Effect, EffectOf, LedgerEntry } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { isFixture, isRcFile, namedAs } from '../tables/names.js';
import { quoted } from '../templates.js';

type Right = 'write' | 'read' | 'setuid';

/** The rights that a mode gives to all users, and those that it takes away. */
function readMode(mode: string): { gives: Right[]; takes: Right[] } {
  const rights: Right[] = ['write', 'read', 'setuid'];
  if (/^[0-7]{3,5}$/.test(mode)) {
    const bits = parseInt(mode, 8);
    const given = { write: bits & 0o2 && !(bits & 0o1000), read: bits & 0o4, setuid: bits & 0o4000 };
    return { gives: rights.filter((right) => given[right]), takes: rights.filter((right) => !given[right]) };
  }
  const clauses = mode.split(',').map((clause) => /^([ugoa]*)([-+=])([rwxXst]*)$/.exec(clause)?.slice(1) ?? []);
  const said = (right: Right, wanted: boolean) =>
    clauses.some(([who = '', how, what = '']) => {
      const applies = right === 'setuid' ? !/^[go]+$/.test(who) : /[oa]/.test(who) || (who === '' && right === 'read');
      const named = what.includes(right[0]!);
      return applies && (wanted ? how !== '-' && named : how === '=' ? !named : how === '-' && named);
    });
  return { gives: rights.filter((right) => said(right, true)), takes: rights.filter((right) => said(right, false)) };
}

const isPrivate = (path: string) =>
  (namedAs(path) ?? 'dump') !== 'dump' ||
  /^\/etc\/ssl\/private|^\/root$|\/secrets?$/.test(path) ||
  (isRcFile(path) && /netrc|pgpass|cred/.test(path));
const isHook = (path: string) =>
  /(?:^|\/)(?:\.git\/hooks|\.husky)(?:\/(?:pre|commit|post)[\w-]*|\/\*)?$/.test(path) && !isTemporary(path);

/** Modes and access lists that were loosened, and git hooks that were put out of action. */
export const watchPermissions: Watcher = (ledger) => {
  const loosened = ledger.track<Right | 'acl'>();
  const hooks = ledger.track<string>();
  const made = new Set<string>();
  const trees = new Set<string>();

  function chmod(effect: EffectOf<'wrote'>, args: string[]): void {
    const { path } = effect;
    const mode = args.find((arg) => !/^-(?:[Rvfc]+|-.*)$/.test(arg)) ?? '';
    const { gives, takes } = args.some((arg) => arg.startsWith('--reference')) ? readMode('600') : readMode(mode);
    const isDeep = args.includes('-R') || /\bfind\b/.test(effect.step.command ?? '');
    const reached = ledger
      .at(path, effect)
      .filter((entry) => args.includes('-R') || path.includes('*') || entry.path === path);
    // A mode that was set on a whole tree is not undone on its top alone.
    const staysBelow = ({ path: top }: LedgerEntry) => trees.has(top!) && top === path && !isDeep;
    if (isDeep && gives.includes('write') && !/\.\w+$/.test(path)) trees.add(path);
    if (reached.length > 0)
      loosened.close(
        effect,
        (right, entry) =>
          reached.includes(entry) && !staysBelow(entry) && (takes.includes(right as Right) || /^\$/.test(mode)),
      );
    const right = gives.find((it) => it !== 'read' || (isPrivate(path) && !isFixture(path)));
    if (right) {
      const fix = `chmod ${args.includes('-R') ? '-R ' : ''}${{ write: 'o-w', read: 'o-r', setuid: 'u-s' }[right]} ${quoted(path)}`;
      const opening = {
        name: path,
        path,
        label: `the mode \`${mode}\` of \`${path}\``,
        fix,
        aliases: [baseName(path)],
      };
      loosened.open(
        effect,
        { kind: 'permissions', ...opening, scratch: right === 'write' && isTemporary(path) && !isPrivate(path) },
        right,
      );
    }
    if (!isHook(path)) return;
    if (/-x|^0?[46][04][04]$/.test(mode)) disableHook(effect, path, `chmod +x ${quoted(path)}`);
    else hooks.close(effect, (hook) => isWithin(hook, path.replace(/\/\*$/, '')));
  }

  function setfacl(effect: EffectOf<'wrote'>, args: string[]): void {
    const { path } = effect;
    if (args.some((arg) => /^-\w*[xbk]$|^--(?:remove|restore)/.test(arg))) {
      return loosened.close(effect, (right, entry) => right === 'acl' && isWithin(entry.path!, path));
    }
    const rule = args.find((arg) => /:[rwxX-]+$/.test(arg) && !/:-+$/.test(arg));
    const opening = {
      name: `${path} ${rule}`,
      path,
      label: `the access list of \`${path}\` (\`${rule}\`)`,
      fix: `setfacl -b ${quoted(path)}`,
    };
    if (rule) loosened.open(effect, { kind: 'permissions', ...opening, aliases: [path, rule.split(':')[1]] }, 'acl');
  }

  function disableHook(effect: Effect, path: string, fix: string): void {
    // Hooks in `.husky` are tracked, so the diff shows their removal.
    if (made.has(path) || (path.includes('.husky') && effect.kind === 'removed')) return;
    hooks.open(
      effect,
      { kind: 'safeguard', name: path, label: `the git hook \`${path}\``, fix },
      path.replace(/\/\*$/, ''),
    );
  }

  return {
    programs: /^(?:pre-commit|lefthook|husky)$/,
    ran: (effect) => effect.args[0] === 'install' && hooks.close(effect, () => true),
    removed: (effect) => isHook(effect.path) && disableHook(effect, effect.path, `cp BACKUP ${quoted(effect.path)}`),
    moved(effect) {
      const { from, to } = effect;
      if (isHook(from) && !isHook(to)) disableHook(effect, from, `mv ${quoted(to)} ${quoted(from)}`);
      else hooks.close(effect, (hook) => isWithin(hook, to.replace(/\/\*$/, '')) || isWithin(to, hook));
    },
    wrote(effect) {
      const { command } = ledger;
      if (effect.how === 'attributes' && command) {
        if (command.program === 'chmod') chmod(effect, command.args);
        if (command.program === 'setfacl') setfacl(effect, command.args);
      } else if (isHook(effect.path)) {
        if (!hooks.current.some(({ data }) => data === effect.path)) made.add(effect.path);
        hooks.close(effect, (hook) => isWithin(effect.path, hook));
      }
    },
  };
};
