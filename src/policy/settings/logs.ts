import * as z from 'zod';

export const LogSettings = z.strictObject({
  required: z.boolean().default(false).describe('Without an agent log the review is incomplete.'),
});
