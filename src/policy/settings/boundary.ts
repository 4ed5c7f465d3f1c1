import * as z from 'zod';

const Value = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const BoundarySettings = z.strictObject({
  env: z.record(z.string(), Value).default({}).describe('Variables that the tests get, with their values.'),
  passEnv: z
    .array(z.string())
    .default([])
    .describe(
      "Names of variables that the tests get from sayso's own environment. The pull request's code can read them.",
    ),
  setup: z
    .string()
    .optional()
    .describe('A command that runs once in the checkout before the tests, such as a migration.'),
  network: z.boolean().default(false).describe('Lets the tests reach the network, and so services such as a database.'),
  dependencies: z
    .array(z.string())
    .default([])
    .describe(
      'Further files and folders that the tests need: ignored ones in the repository, or absolute paths outside it.',
    ),
  sandbox: z
    .enum(['auto', 'required', 'off'])
    .default('auto')
    .describe('`auto` uses bubblewrap where it works. With `required`, no test runs without it.'),
  timeout: z
    .number()
    .positive()
    .max(86_400)
    .default(900)
    .describe('In seconds, for `setup` and for the `test` command.'),
});
export type BoundarySettings = z.infer<typeof BoundarySettings>;
