import { posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import { memoize } from '../support/memoize.js';

const text = z.string().trim().min(1);

/** One item may stand for a list of one, and a key with no value for an empty list. */
const listOf = (item: z.ZodType<string>) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : (value ?? [])), z.array(item)).default([]);

const tidyPath = (path: string) => posix.normalize(path.replaceAll('\\', '/')).replace(/(.)\/$/, '$1');

const Path = text
  .overwrite(tidyPath)
  .refine((path) => !/^(\/|\.\.(\/|$)|\.$|\.git(\/|$))/i.test(path), 'must be a path inside the repository');

/** `.sayso/invariants/ID.yml` */
export const Invariant = z.strictObject({
  version: z.literal(1).default(1).describe('The format of this file.'),
  invariant: text.describe('What must stay true, as one sentence.'),
  reason: text.describe('What goes wrong if it does not.'),
  protects: listOf(text.overwrite(tidyPath)).describe('Symbols, as `file::name`, or globs of paths.'),
  run: text.describe('The command that runs the test.'),
  files: listOf(Path).describe('The files, folders or globs that are restored from the base branch before the run.'),
  cases: listOf(text).describe('The test cases that must each run and pass. `sayso protect` records them.'),
  timeout: z.number().positive().max(86_400).default(120).describe('In seconds.'),
});
export type Invariant = z.infer<typeof Invariant>;

const matcherOf = memoize((pattern: string) => (pattern ? picomatch(pattern, { dot: true }) : () => false));

/** Whether a path is the named file, is in the named folder or matches the glob. */
export function pathMatches(pattern: string, path: string): boolean {
  return `${path}/`.startsWith(`${pattern}/`) || matcherOf(pattern)(path);
}

/** An entry of `protects`, taken apart. A glob has no `name`. */
export function protectedPlace(entry: string): { file: string; name?: string } {
  const [file = '', ...name] = entry.split('::');
  return { file, name: name.join('.') || undefined };
}

/** The notes that protect a symbol, a class around it or a function inside it. Without `name`: any part of the file. */
export function notesTouching<Note extends { value: Invariant }>(notes: Note[], file: string, name?: string): Note[] {
  const within = (outer: string, inner: string) => `${inner}.`.startsWith(`${outer}.`);
  return notes.filter(({ value }) =>
    value.protects.map(protectedPlace).some((place) => {
      if (!pathMatches(place.file, file)) return false;
      return (
        !name || !place.name || within(place.name, name) || within(name, place.name) || name.endsWith(`.${place.name}`)
      );
    }),
  );
}
