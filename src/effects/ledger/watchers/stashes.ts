import { inRepository } from '../../paths.js';
import { readGit } from '../../programs/git.js';
import type { EffectOf, LedgerEntry } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { isSecret } from '../secrets.js';

/** A stash takes a secret out of the working tree, and keeps it in `.git`. */
export const watchStashes: Watcher = (ledger) => {
  const stashed = ledger.track<LedgerEntry>();
  const stack: LedgerEntry[][] = [];

  function push(effect: EffectOf<'ran'>, { options }: ReturnType<typeof readGit>): void {
    const isSwept = ({ path }: LedgerEntry) =>
      options.has('-a', '--all') || (options.has('-u', '--include-untracked') && !/(?:^|\/)\.env/.test(path!));
    for (const entry of ledger.at('.', effect).filter(isSecret).filter(isSwept)) ledger.close(effect, entry);
    const secrets = ledger.lastClosed.filter(isSecret);
    stack.push(secrets);
    for (const secret of secrets) {
      const label = `the stashed copy of the secret in \`${secret.path}\``;
      stashed.open(effect, { kind: 'stashed-secret', name: secret.path!, label, fix: 'git stash drop' }, secret);
    }
  }

  function ran(effect: EffectOf<'ran'>): void {
    if (!effect.args.includes('stash') || effect.outcome === 'failed' || !inRepository(effect.cwd)) return;
    const git = readGit(effect.args);
    const [verb = 'push', named = ''] = git.options.operands;
    if (git.action !== 'stash') return;
    if (verb === 'push' || verb === 'save') return push(effect, git);
    const at = Math.max(0, stack.length - 1 - Number(/\d+/.exec(named)?.[0] ?? 0));
    if (verb === 'pop' || verb === 'apply') stack[at]?.forEach((secret) => ledger.reopen(secret));
    const dropped = verb === 'clear' ? stack.splice(0) : verb === 'pop' || verb === 'drop' ? stack.splice(at, 1) : [];
    if (dropped.length > 0) stashed.close(effect, (secret) => dropped.some((secrets) => secrets.includes(secret)));
  }

  return { programs: /^git$/, ran };
};
