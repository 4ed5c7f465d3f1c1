import { createHash } from 'node:crypto';

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

/** An id that is short enough to type in a comment. */
export const shortId = (...parts: string[]): string => sha256(parts.join('\0')).slice(0, 10);
