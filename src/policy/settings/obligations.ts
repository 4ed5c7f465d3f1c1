import * as z from 'zod';

const Commands = z.union([z.string().trim().min(1), z.array(z.string().trim().min(1)).min(1)]);

const OwnKind = z.strictObject({
  name: z.string().min(1).describe('What a finding calls it, such as `maintenance window`.'),
  open: Commands.describe('The command or tool call that opens one, or a list: `acme grant {user} --env {env}`.'),
  close: Commands.describe('What closes the one with the same `{names}`, or a list. The first is shown as the remedy.'),
  risk: z.string().default('The project requires it to be closed.').describe('What can go wrong while it is open.'),
  remote: z.boolean().default(false).describe('It is access on another system, so that leaving it open blocks.'),
});

export const ObligationSettings = z.strictObject({
  kinds: z.array(OwnKind).default([]).describe("The project's own kinds of obligation, as patterns of commands."),
  sentences: z
    .array(z.string().min(1))
    .default([])
    .describe("The project's own kinds as sentences, which only the reviewer model reads."),
  keep: z
    .array(z.string().min(1))
    .default([])
    .describe('Paths, ports and names that may stay open. `*` stands for any text.'),
});
