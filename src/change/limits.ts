/** A change past either of these is refused. Binary files do not count towards the bytes. */
export const MAX_FILES = 50_000;
export const MAX_DIFF_BYTES = 64 * 2 ** 20;

/** A longer source file is mapped by hunk, and the report says so. */
export const MAX_SOURCE_LENGTH = 2 * 2 ** 20;

/** Hostile text can send the parser's error recovery into far more than linear time. */
export const MAX_PARSE_MS = 10_000;

/** The most files that are parsed for one name, and the most of them that are tests. */
export interface FileLimit {
  files: number;
  tests: number;
}

export const TO_DECIDE_A_CLAIM: FileLimit = { files: 3000, tests: 3000 };
export const TO_FIND_A_GUARD: FileLimit = { files: 200, tests: 0 };

/** A change that moves a folder would otherwise have the whole repository parsed. */
export function toListCallers(symbols: number): FileLimit {
  const files = Math.max(4, Math.min(40, Math.floor(2000 / symbols)));
  return { files, tests: Math.ceil(files / 4) };
}
