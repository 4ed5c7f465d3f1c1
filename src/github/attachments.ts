import { messageOf } from '../errors.js';
import type { LogBytes } from '../record/types.js';
import type { GitHub } from './client.js';

/** GitHub's own limit. */
const MAX_BYTES = 25 * 1024 * 1024;
const MAX_ATTACHMENTS = 10;
const MAX_REDIRECTS = 3;
const ATTACHMENT = /^\/(?:user-attachments|[\w.-]+\/[\w.-]+)\/files\/\d+\/[^/]+\.(?:jsonl?|txt|log|md|zip|gz)$/i;

/** The files attached to a description that could be logs. One that cannot be fetched is no log, and is named. */
export async function attachedLogs(github: GitHub, body: string): Promise<{ logs: LogBytes[]; notices: string[] }> {
  const links = [...new Set(body.match(/https?:\/\/[^\s<>()"'`]+/g))]
    .filter((link) => URL.canParse(link))
    .map((link) => new URL(link))
    .filter(({ origin, pathname }) => origin === new URL(github.serverUrl).origin && ATTACHMENT.test(pathname));
  const logs: LogBytes[] = [];
  const notices = links.length > MAX_ATTACHMENTS ? [`Only the first ${MAX_ATTACHMENTS} attachments were read.`] : [];
  for (const link of links.slice(0, MAX_ATTACHMENTS)) {
    const path = link.pathname.split('/').slice(-2).join('/');
    try {
      logs.push({ path: `attachments/${path}`, bytes: await fetchAttachment(github, link), optional: true });
    } catch (error) {
      notices.push(`The attachment \`${path}\` was not read: ${messageOf(error)}.`);
    }
  }
  return { logs, notices };
}

/** Whether a URL is on the server itself, on one of its subdomains, or where github.com keeps its files. */
export function isGitHubs({ origin, protocol, hostname }: URL, serverUrl: string): boolean {
  const server = new URL(serverUrl);
  const domains = [server.hostname, ...(server.hostname === 'github.com' ? ['githubusercontent.com'] : [])];
  return origin === server.origin || (protocol === 'https:' && domains.some((name) => hostname.endsWith(`.${name}`)));
}

async function fetchAttachment({ fetch, serverUrl }: GitHub, link: URL): Promise<Uint8Array> {
  for (let hop = 0, url = link; hop <= MAX_REDIRECTS; hop++) {
    if (!isGitHubs(url, serverUrl)) throw new Error(`it leads to \`${url.host}\`, which is not GitHub's`);
    const response = await fetch(url, { redirect: 'manual' });
    if (response.ok) return readCapped(response);
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location) {
      const hint = response.status === 404 ? ". A private repository's logs must come as artifacts" : '';
      throw new Error(`GitHub answered ${response.status}${hint}`);
    }
    url = new URL(location, url);
  }
  throw new Error('it redirects too often');
}

async function readCapped({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_BYTES) throw new Error('it is larger than 25 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
