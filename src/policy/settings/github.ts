import * as z from 'zod';

export const GitHubSettings = z.strictObject({});
