import * as z from 'zod';

export const GuardSettings = z.strictObject({
  own: z.array(z.string()).default([]).describe("The project's own guards, by name or glob. Removing one blocks."),
});
