import { inRepository, isWithin } from '../../paths.js';
import { readGit } from '../../programs/git.js';
import type { EffectOf } from '../../types.js';
import { covers } from '../glob.js';
import type { Watcher } from '../ledger.js';
import { isSecret } from '../secrets.js';
import { isFixture, namedAs } from '../tables/names.js';
import { quoted } from '../templates.js';

const MAX_SECRETS = 100;

const isNamedSecret = (path: string) => (namedAs(path) ?? 'dump') !== 'dump' && !isFixture(path);

/** A secret that was committed stays in the history until that is rewritten. */
export const watchHistory: Watcher = (ledger) => {
  const committed = ledger.track<{ path: string; commit: number }>();
  const staged = new Set<string>();
  /** Perhaps ignored, or a secret only by its name. A later `git rm` shows that it was committed and should not have been. */
  const perhaps = new Map<string, { effect: EffectOf<'ran'>; commit: number; doubtful?: boolean }>();
  let everything = false;
  let commits = 0;
  const secretsAt = (effect: EffectOf<'ran'>) => ledger.at('.', effect).slice(-MAX_SECRETS).filter(isSecret);

  function open(effect: EffectOf<'ran'>, path: string, commit: number, doubtful = false): void {
    const fix = `git filter-repo --invert-paths --path ${quoted(path)}`;
    const label = `the secret that was committed in \`${path}\``;
    committed.open(effect, { kind: 'committed-secret', name: path, label, fix, doubtful }, { path, commit });
  }

  function commit(effect: EffectOf<'ran'>, all: boolean, amends: boolean): void {
    const secrets = secretsAt(effect);
    if (amends) committed.close(effect, ({ path, commit }) => commit === commits && !staged.has(path));
    else commits++;
    for (const [path, { commit }] of amends ? perhaps : []) if (commit === commits) perhaps.delete(path);
    for (const { path = '', resource } of secrets) {
      const shown =
        effect.step.output.includes(`create mode 100644 ${path}`) ||
        effect.step.output.includes(`create mode 100600 ${path}`);
      const tracked = resource.kind === 'credential' && (all || everything) && !/\.env/.test(path) && !amends;
      const surely = shown || staged.has(path);
      if (surely || tracked) open(effect, path, commits, !surely);
      else if (everything) perhaps.set(path, { effect, commit: commits });
    }
    const created = [...effect.step.output.matchAll(/^ create mode \d+ (.+)$/gm)].map(([, path]) => path!);
    for (const path of [...staged, ...created].filter(isNamedSecret))
      perhaps.set(path, { effect, commit: commits, doubtful: true });
    staged.clear();
    everything = false;
  }

  function ran(effect: EffectOf<'ran'>): void {
    if (effect.outcome === 'failed' || !inRepository(effect.cwd)) return;
    if (effect.program !== 'git') return committed.close(effect, () => true);
    const { action, options, folder } = readGit(effect.args);
    const paths = options.operands.map((path) => ledger.resolve(path, ledger.resolve(folder, effect.cwd)));
    if (action === 'add') {
      everything ||= options.has('-A', '--all') || paths.includes('.');
      for (const path of paths.filter(isNamedSecret)) staged.add(path);
      for (const { path = '' } of secretsAt(effect)) {
        if (paths.some((given) => given !== '.' && (isWithin(path, given) || covers(given, path)))) staged.add(path);
      }
    } else if (action === 'commit') commit(effect, options.has('-a', '--all'), options.has('--amend'));
    else if (action === 'push') for (const { entry } of committed.current) entry.remote = true;
    else if (
      /^(?:filter-repo|filter-branch)$/.test(action) ||
      (action === 'rebase' && options.has('-i', '--interactive', '--onto'))
    ) {
      committed.close(effect, () => true);
    } else if (
      action === 'reset' &&
      /[~^]|^[\da-f]{7,}$|^(?:origin\/.*|main|master)$/.test(options.operands[0] ?? '')
    ) {
      const back = Number(/^HEAD(?:~(\d+)|[~^])$/.exec(options.operands[0]!)?.map((it) => it ?? 1)[1] ?? Infinity);
      committed.close(effect, ({ commit }) => commit > commits - back);
      commits = Math.max(0, commits - back);
      perhaps.clear();
    } else if (/^(?:rm|reset|restore)$/.test(action)) {
      for (const path of paths) {
        const earlier = action === 'rm' && !staged.has(path) ? perhaps.get(path) : undefined;
        if (earlier) open(earlier.effect, path, earlier.commit, earlier.doubtful);
        staged.delete(path);
      }
    }
  }

  return { programs: /^(?:git|bfg|git-filter-repo)$/, ran };
};
