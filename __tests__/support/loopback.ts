import type { RequestListener } from 'node:http';
import { afterAll } from '@jest/globals';
import { loopback } from '../../bench/lib/loopback.js';

const servers: { close: () => void }[] = [];
afterAll(() => servers.forEach(({ close }) => close()));

/** The URL of a server that stops when the test file ends. */
export async function serveOnLoopback(handle: RequestListener): Promise<string> {
  const server = await loopback(handle);
  servers.push(server);
  return server.url;
}
