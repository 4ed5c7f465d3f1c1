import * as z from 'zod';

export const Contract = z.looseObject({ version: z.literal(1).default(1) });
export type Contract = z.infer<typeof Contract>;
