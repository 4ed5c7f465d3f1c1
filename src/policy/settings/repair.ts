import * as z from 'zod';

export const RepairSettings = z.strictObject({
  patches: z.number().int().positive().default(3).describe('The most patches that one run tries to make.'),
  maxLines: z
    .number()
    .int()
    .positive()
    .default(200)
    .describe("The most lines that a model's patch may add and remove."),
  fallback: z
    .boolean()
    .default(true)
    .describe("Offers the base branch's version of the protected code when nothing else mends a broken invariant."),
});
