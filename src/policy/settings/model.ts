import * as z from 'zod';

export const ModelSettings = z.strictObject({});
