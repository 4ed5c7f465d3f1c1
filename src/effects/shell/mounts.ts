import type { Action } from '../types.js';

/** Where a container's path really is, if that is outside the container. */
export type Mounted = (path: string) => { path: string; on: string | undefined } | undefined;

/** What an action inside a container does to the files that were mounted in it. */
export function throughMounts(action: Action, mounted: Mounted): Action[] {
  if (action.kind === 'read' || action.kind === 'removed' || action.kind === 'wrote') {
    return [{ ...action, ...mounted(action.path) }];
  }
  if (action.kind !== 'moved') return [action];
  const [from, to] = [mounted(action.from), mounted(action.to)];
  if (from && to && from.on === to.on)
    return [Object.assign({ ...action, from: from.path, to: to.path }, { on: to.on })];
  if (!from && !to) return [action];
  const content = { text: '$(mv)', files: [from?.path ?? action.from], programs: [], variables: [] };
  return [
    { kind: 'wrote', path: action.to, how: 'copied', content, ...to },
    { kind: 'removed', path: action.from, ...from },
  ];
}
