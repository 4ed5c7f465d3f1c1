import type { FileAction } from '../types.js';

const ACTIONS = { Add: 'write', Update: 'edit', Delete: 'delete' } as const;

/** The files of a patch in the `*** Begin Patch` form that OpenAI's models write. */
export function patchActions(patch: string): FileAction[] {
  const files: FileAction[] = [];
  let file: FileAction | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, path = ''] = /^\*\*\* (?:(Add|Update|Delete) File|Move to): (.+)/.exec(line) ?? [];
    if (verb) files.push((file = { action: ACTIONS[verb as keyof typeof ACTIONS], path: path.trim() }));
    else if (file && path) files.push({ action: 'move', path: file.path, to: path.trim() });
    else if (file && /^[+-]/.test(line)) addLine(file, line.startsWith('+') ? 'added' : 'removed', line.slice(1));
  }
  return files;
}

/** The old and new lines of SEARCH/REPLACE blocks, as Aider, Cline and Roo Code write them. */
export function replaceBlocks(path: string, blocks: string): FileAction {
  const file: FileAction = { action: 'edit', path };
  let side: 'removed' | 'added' | undefined;
  for (const line of blocks.split(/\r?\n/)) {
    if (/^[<-]{3,9} SEARCH/.test(line)) side = 'removed';
    else if (side && /^={3,9}\s*$/.test(line)) side = 'added';
    else if (/^[>+]{3,9} REPLACE/.test(line)) side = undefined;
    else if (side && !/^(?::(?:start|end)_line:|-{7}$)/.test(line)) addLine(file, side, line);
  }
  return file;
}

function addLine(file: FileAction, side: 'removed' | 'added', line: string): void {
  file[side] = file[side] === undefined ? line : `${file[side]}\n${line}`;
}
