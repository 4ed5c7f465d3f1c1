import * as z from 'zod';

/** `.sayso/invariants/ID.yml` */
export const Invariant = z.strictObject({
  version: z.literal(1).default(1).describe('The format of this file.'),
  invariant: z.string().min(1).describe('What must stay true, as one sentence.'),
  reason: z.string().min(1).describe('What goes wrong if it does not.'),
  protects: z.array(z.string()).default([]).describe('Symbols, as `file::name`, or globs of paths.'),
  run: z.string().min(1).describe('The command that runs the test.'),
  files: z.array(z.string()).default([]).describe('The files that are restored from the base branch before the run.'),
  timeout: z.number().positive().default(120).describe('In seconds.'),
});
export type Invariant = z.infer<typeof Invariant>;
