import { createHmac, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Memory, ModelOptions } from './types.js';

/**
 * One file an answer, named and signed with the API key: code that can write to the folder but has no key can neither
 * forge an entry nor move one to another question. With no key nothing could be signed, so nothing is kept.
 */
export function openCache({ name, baseUrl = '', apiKey, cacheDir }: ModelOptions): Memory {
  if (!cacheDir || !apiKey) return { recall: () => Promise.resolve(undefined), remember: () => Promise.resolve() };
  const host = URL.canParse(baseUrl) ? new URL(baseUrl).hostname : '';
  const sign = (...parts: unknown[]) =>
    createHmac('sha256', apiKey)
      .update(JSON.stringify(['sayso answer', host, name, ...parts]))
      .digest('hex');

  return {
    async recall(key, schema) {
      const id = sign(key);
      const entry = await readFile(join(cacheDir, id), 'utf8').catch(() => '');
      const [signature, json = ''] = entry.split('\n');
      return signature === sign(id, json) ? schema.safeParse(JSON.parse(json)).data : undefined;
    },
    async remember(key, value) {
      const [id, json, draft] = [sign(key), JSON.stringify(value), join(cacheDir, randomUUID())];
      try {
        await mkdir(cacheDir, { recursive: true, mode: 0o700 });
        await writeFile(draft, `${sign(id, json)}\n${json}`);
        await rename(draft, join(cacheDir, id));
      } catch {
        // A cache that cannot be written costs tokens next time, and changes no verdict.
      }
    },
  };
}
