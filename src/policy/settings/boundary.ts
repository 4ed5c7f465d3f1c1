import * as z from 'zod';

export const BoundarySettings = z.strictObject({});
