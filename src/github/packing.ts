import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type * as z from 'zod';

const MAX_UNPACKED = 32 * 1024 * 1024;

/** A value as one short word, which can stand in an HTML comment or a job's output. */
export const pack = (value: unknown): string => deflateRawSync(JSON.stringify(value)).toString('base64');

/** What comes back may have been tampered with. Anything but a valid value is none. */
export function unpack<T>(schema: z.ZodType<T>, packed = ''): T | undefined {
  try {
    const json = inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: MAX_UNPACKED });
    return schema.parse(JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}
