import { InputError } from '../errors.js';

const MB = 2 ** 20;

/** docs/logs.md states each of these. */
export const LIMITS = {
  /** One log, after decompression. */
  logBytes: 1024 * MB,
  /** One line, or one JSON document: what has to be parsed at once. */
  recordBytes: 128 * MB,
  /** One archive, packed or unpacked. */
  archiveBytes: 512 * MB,
  /** How many times larger than its packed form a file may be, once it is past `smallBytes`. */
  expansion: 200,
  smallBytes: 16 * MB,
  /** Archives within archives: a gzip file in a zip in an artifact's zip. */
  nesting: 3,
  /** Files in one archive, folder or glob. */
  files: 20_000,
  /** Lines that may come before the first record of a known format. */
  preamble: 10_000,
  /** Levels of nesting in a tool's input. */
  inputDepth: 100,
  /** Characters kept of a command's output, and of any other tool's. */
  shellOutput: 32_000,
  otherOutput: 6_000,
};

export const pastLimit = (path: string, what: string): InputError =>
  new InputError(`${path} is past a limit: ${what}.`, 'Supply the log of this change alone; `sayso attach` trims one.');

export const tooLarge = (path: string, what: string, bytes: number): InputError =>
  pastLimit(path, `${what} may be at most ${bytes / MB} MB`);
