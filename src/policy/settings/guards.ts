import * as z from 'zod';

export const GuardSettings = z.strictObject({
  own: z.array(z.string()).default([]).describe("The project's own guards, by name or glob. Removing one blocks."),
  history: z
    .int()
    .min(0)
    .max(100_000)
    .default(2000)
    .describe(
      'How many commits back to look for security fixes that a change undoes. With 0, none are fetched or read.',
    ),
});
