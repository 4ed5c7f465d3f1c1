import * as z from 'zod';

export const RepairSettings = z.strictObject({});
