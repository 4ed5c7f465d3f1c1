import * as z from 'zod';

export const ObligationSettings = z.strictObject({});
