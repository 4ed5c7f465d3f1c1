import { posix } from 'node:path';
import * as z from 'zod';
import { globText, text } from './text.js';

/** One item may stand for a list of one, and a key with no value for an empty list. */
const listOf = (item: z.ZodType<string>) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : (value ?? [])), z.array(item)).default([]);

const tidyPath = (path: string) => posix.normalize(path.replaceAll('\\', '/')).replace(/(.)\/$/, '$1');

const Path = globText
  .overwrite(tidyPath)
  .refine((path) => !/^(\/|\.\.(\/|$)|\.$|\.git(\/|$))/i.test(path), 'must be a path inside the repository');

/** `.sayso/invariants/ID.yml` */
export const Invariant = z.strictObject({
  version: z.literal(1).default(1).describe('The format of this file.'),
  invariant: text.describe('What must stay true, as one sentence.'),
  reason: text.describe('What goes wrong if it does not.'),
  protects: listOf(globText.overwrite(tidyPath)).describe('Symbols, as `file::name`, or globs of paths.'),
  run: text.describe('The command that runs the test.'),
  files: listOf(Path).describe('The files, folders or globs that are restored from the base branch before the run.'),
  cases: listOf(text).describe('The test cases that must each run and pass. `sayso protect` records them.'),
  otherCases: z
    .boolean()
    .default(true)
    .describe('With `false`, only `cases` count: the test files also hold tests of other things.'),
  timeout: z.number().positive().max(86_400).default(120).describe('In seconds.'),
});
export type Invariant = z.infer<typeof Invariant>;
