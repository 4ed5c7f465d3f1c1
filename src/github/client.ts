import { setTimeout as sleep } from 'node:timers/promises';
import { Octokit } from '@octokit/rest';
import { messageOf } from '../errors.js';
import { keepSecret } from '../report/secrets.js';
import { VERSION } from '../version.js';

export interface Site {
  serverUrl: string;
  apiUrl: string;
  owner: string;
  repo: string;
  token?: string;
}

/** One repository on one GitHub. */
export interface GitHub extends Site {
  api: Octokit;
  /** To spread into a request. */
  at: { owner: string; repo: string };
  /** The repository's page. */
  url: string;
  fetch: typeof fetch;
}

interface Refusal {
  status?: number;
  message?: string;
  response?: { headers: Record<string, string | undefined> };
}

const RETRIES = 3;
const TIMEOUT_MS = 60_000;
/** For all requests of one run together, so that an outage cannot hold a job for long. */
const PATIENCE_MS = 240_000;

export function connect(site: Site, transport = fetch): GitHub {
  const { serverUrl, apiUrl, owner, repo, token } = site;
  keepSecret(token);
  const timed: typeof fetch = (url, init) => transport(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const quiet = () => {};
  const api = new Octokit({
    auth: token,
    baseUrl: apiUrl,
    userAgent: `sayso/${VERSION}`,
    request: { fetch: timed },
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
  });
  let patience = PATIENCE_MS;
  api.hook.wrap('request', async (request, options) => {
    for (let retry = 0; ; retry++) {
      const started = Date.now();
      try {
        return await request(options);
      } catch (error) {
        const mayRepeat = !options.request?.once && isOutage(error);
        const wait = rateLimitWait(error as Refusal) ?? (mayRepeat ? 250 * 3 ** retry : Infinity);
        const cost = wait + Date.now() - started;
        if (retry === RETRIES || cost > patience) throw error;
        patience -= cost;
        await sleep(wait);
      }
    }
  });
  return { ...site, api, at: { owner, repo }, url: `${serverUrl}/${owner}/${repo}`, fetch: timed };
}

/** For a request that creates something: after a 5xx it may have done so, and a blind retry would do it twice. */
export const ONCE = { request: { once: true } };

export const statusOf = (error: unknown): number | undefined => (error as Refusal).status;

/** Octokit gives a lost connection the status 500 too. */
export const isOutage = (error: unknown): boolean => (statusOf(error) ?? 0) >= 500;

/** Undefined unless this is a rate limit. A 403 for want of a permission is not one. */
function rateLimitWait({ status, message = '', response }: Refusal): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const { 'retry-after': after, 'x-ratelimit-remaining': left, 'x-ratelimit-reset': reset } = response?.headers ?? {};
  if (Number(after) >= 0) return Number(after) * 1000;
  if (left === '0' && reset) return Math.max(0, Number(reset) * 1000 - Date.now()) + 1000;
  return status === 429 || /rate limit/i.test(message) ? 60_000 : undefined;
}

/** Why a request failed and what to do about it. `permission` is what the request needs: `statuses: write`. */
export function explain(error: unknown, permission: string): { cause: string; remedy: string } {
  const status = statusOf(error);
  const message = messageOf(error).replace(/( - https?:\S+|\.)$/, '');
  const cause = status && (error as Refusal).response ? `GitHub answered ${status} (${message})` : message;
  if (rateLimitWait(error as Refusal) !== undefined) return { cause, remedy: 'Re-run once the rate limit is reset.' };
  if (status === 401) return { cause, remedy: 'Check that the token is valid.' };
  if (status === 403 || status === 404) return { cause, remedy: `Give the token the permission \`${permission}\`.` };
  return { cause, remedy: 'Re-run the job.' };
}
