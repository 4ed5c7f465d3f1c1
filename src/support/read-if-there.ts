import { readFileSync } from 'node:fs';

/** A file's text, unless there is no such file. Any other fault is thrown. */
export function readIfThere(path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
