import type { Range } from '../git/range.js';
import type { Change, ChangedFile, Codebase } from './types.js';

export async function changedFiles(range: Range): Promise<ChangedFile[]> {
  return [];
}

export async function mapChange(range: Range, files: ChangedFile[]): Promise<Change> {
  return { files, symbols: [], base: { tree: range.mergeBase } as Codebase, head: { tree: range.head } as Codebase };
}
