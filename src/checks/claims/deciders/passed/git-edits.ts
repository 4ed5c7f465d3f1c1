// The ways in which git and patch change files that the command does not name.
import type { ChangedFile } from '../../../../change/types.js';
import { inRepository, isWithin } from '../../../../effects/paths.js';
import { readGit } from '../../../../effects/programs/git.js';
import type { Effect } from '../../../../effects/types.js';
import type { Edit } from './history.js';

const gitOf = (effect: Effect) =>
  effect.kind === 'ran' &&
  effect.program === 'git' &&
  !effect.on &&
  effect.outcome !== 'failed' &&
  inRepository(effect.cwd)
    ? readGit(effect.args)
    : undefined;

export const passedIn = (effect?: Effect) =>
  effect?.kind === 'checked' && effect.runs().every(({ result }) => result === 'passed');

/** The files of the change that a patch, a stash or another commit altered. The path `.` is some that are not shown. */
export function broughtIn(effect: Effect, files: ChangedFile[]): Pick<Edit, 'path' | 'role'>[] {
  const { action = '', options } = gitOf(effect) ?? {};
  const isPatch =
    effect.kind === 'opaque' && effect.what.includes('a patch') && effect.outcome !== 'failed' && !effect.on;
  const applies =
    isPatch ||
    (/^(?:am|cherry-pick|revert)$/.test(action) && !options?.has('--abort')) ||
    (action === 'stash' && /^(?:pop|apply)$/.test(options?.operands[0] ?? ''));
  if (!applies && !/^(?:merge|pull|rebase)$/.test(action)) return [];
  const told =
    effect.step.output.match(/^(?:patching file |Applied patch |Auto-merging |[ \t]+modified: +| (?=\S+ +\| ))\S+/gm) ??
    [];
  const paths = new Set(told.map((line) => line.split(/\s/).at(-1)));
  if (paths.size > 0) return files.filter(({ path }) => paths.has(path)).map(({ path, role }) => ({ path, role }));
  return applies && files.some(({ role }) => role === 'source') ? [{ path: '.', role: 'source' }] : [];
}

/**
 * Follows `git checkout -- FILE`, `restore` and `reset --hard`. `undoings` bring a file from another commit, or take out
 * an edit that a check had passed on. Where the code had passed before that edit too, the edit was an experiment.
 */
export function restorations(effects: Effect[]): { undoings: Map<number, string[]>; aside: Set<number> } {
  const [undoings, aside] = [new Map<number, string[]>(), new Set<number>()];
  /** For each file, the places of its writes since the last commit. */
  const dirty = new Map<string, number[]>();
  const checks: number[] = [];
  const passed = (at = -1) => passedIn(effects[at]);
  let fromElsewhere = false;

  function restore(place: string, at: number): void {
    const paths = dirty.has(place) ? [place] : [...dirty.keys()].filter((path) => isWithin(path, place));
    for (const path of paths) {
      const writes = dirty.get(path)!;
      dirty.delete(path);
      const before = checks.findLastIndex((check) => check < writes[0]!);
      if (passed(checks[before])) for (const it of [...writes, ...checks.slice(before + 1)]) aside.add(it);
      else if (before < checks.length - 1 && passed(checks.at(-1)))
        undoings.set(at, [...(undoings.get(at) ?? []), path]);
    }
  }

  effects.forEach((effect, at) => {
    const git = gitOf(effect);
    if (git) fromElsewhere = sourceOf(git) !== 'HEAD';
    if (git?.action === 'commit' || git?.action === 'add') dirty.clear();
    else if (git?.action === 'reset' && git.options.has('--hard')) restore('.', at);
    else if (effect.kind === 'checked') checks.push(at);
    else if (effect.kind !== 'wrote' || effect.on || effect.outcome === 'failed') return;
    else if (effect.how === 'restored' && !fromElsewhere) restore(effect.path, at);
    else if (inRepository(effect.path)) {
      if (effect.how === 'restored') undoings.set(at, [effect.path]);
      (dirty.get(effect.path) ?? dirty.set(effect.path, []).get(effect.path)!).push(at);
    }
  });
  return { undoings, aside };
}

/** The commit that files are restored from. */
function sourceOf({ action, options }: ReturnType<typeof readGit>): string | undefined {
  const isNamed = action === 'checkout' && options.beforeDashes === 1;
  return (isNamed ? options.operands[0] : options.get('-s', '--source')) ?? 'HEAD';
}
