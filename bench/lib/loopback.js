import { once } from 'node:events';
import { createServer } from 'node:http';

/** An HTTP server on a free port of this machine. `close` does not wait for open connections. */
export async function loopback(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => void server.close().closeAllConnections() };
}
