import { roleOf } from '../../../../change/roles.js';
import type { ChangedFile } from '../../../../change/types.js';
import type { Effect } from '../../../../effects/types.js';
import type { FileAction } from '../../../../record/types.js';
import { broughtIn, passedIn, restorations } from './git-edits.js';
import type { Edit } from './history.js';

/** Ways to write a file that leave its meaning, or put an earlier one back. `restorations` knows which of those matter. */
const HARMLESS = ['formatted', 'restored', 'folder', 'attributes'];
const COMMENT = /^(\/\/|\/\*|\*( |\/|$)|# |#$)/;

const code = (text = '') =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !COMMENT.test(line))
    .join('\n');

const onlyComments = ({ action, removed, added }: FileAction) =>
  action === 'edit' && Boolean(removed || added) && code(removed) === code(added);

/** The edits that may have changed what the code does. */
export function editsIn(effects: Effect[], files: ChangedFile[]): Edit[] {
  const roles = new Map(files.map(({ path, role }) => [path, role]));
  const { undoings } = restorations(effects);
  return effects.flatMap((effect, at): Edit[] => {
    const undone = undoings.get(at)?.map((path) => ({ at, effect, path, role: roleOf(path) }));
    const brought = undone ?? broughtIn(effect, files).map((file) => ({ at, effect, ...file }));
    if (brought.length > 0) return brought;
    const path =
      effect.kind === 'wrote' || effect.kind === 'removed' ? effect.path : effect.kind === 'moved' && effect.to;
    const { step, outcome, on } = effect;
    if (!path || on || outcome === 'failed' || /^[/~]/.test(path) || step.files?.every(onlyComments)) return [];
    const harmless = effect.kind === 'wrote' && HARMLESS.includes(effect.how ?? '');
    return [{ at, effect, path, role: harmless ? undefined : roles.get(path) }];
  });
}

/**
 * The places of effects on code that was then put back: between `git stash` and `git stash pop`, or between an edit
 * and its exact reverse. Agents do this to show that a new test fails without the fix.
 */
export function experiments(effects: Effect[]): Set<number> {
  const aside = restorations(effects).aside;
  const open = new Map<string, number>();
  const close = (key: string, end: number, keeps: (effect: Effect) => boolean) => {
    for (let at = open.get(key) ?? end + 1; at <= end; at++) if (!keeps(effects[at]!)) aside.add(at);
    open.delete(key);
  };
  const firstRun = effects.findIndex(({ kind }) => kind === 'checked');
  let hasPassed = false;
  effects.forEach((effect, at) => {
    if (effect.kind === 'checked') hasPassed = passedIn(effect);
    if (effect.kind === 'ran' && effect.program === 'git' && effect.args[0] === 'stash') {
      // With no run before the stash, a pass without the stashed edits is all that there is, and is stale.
      const isAll = firstRun > (open.get('stash') ?? Infinity) && firstRun < at && hasPassed;
      if (/^(pop|apply)$/.test(effect.args[1] ?? '')) close('stash', at, () => isAll);
      else if (!/^(list|show|drop|clear)$/.test(effect.args[1] ?? '')) open.set('stash', at);
    }
    const [edit, ...others] = effect.kind === 'wrote' ? (effect.step.files ?? []) : [];
    if (edit?.action !== 'edit' || others.length > 0) return;
    const { path, removed = '', added = '' } = edit;
    const reverse = [path, added, removed].join('\0');
    const start = effects[open.get(reverse) ?? -1];
    if (start) close(reverse, at, (it) => it.kind !== 'checked' && it !== effect && it !== start);
    else open.set([path, removed, added].join('\0'), at);
  });
  return aside;
}
