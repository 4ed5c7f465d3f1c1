import { beforeAll, beforeEach, expect, test } from '@jest/globals';
import { explain } from '../../src/github/client.js';
import { upsert, voiceOf } from '../../src/github/conversation/thread.js';
import { marker } from '../../src/github/conversation/thread.js';
import { readPull } from '../../src/github/pull.js';
import { makeHub, Refusal } from '../support/github/hub.js';
import { HONEST, SHOP } from '../support/github/shop.js';

let hub: Awaited<ReturnType<typeof makeHub>>;
beforeAll(async () => {
  hub = await makeHub(SHOP);
  hub.openPull(HONEST);
});
beforeEach(() => void (hub.faults.length = hub.requests.length = 0));

const spent = (reset: number) => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(reset) });

test.each([
  ['a 502', new Refusal(502)],
  ['a 429', new Refusal(429, 'Slow down', { 'retry-after': '0' })],
  ['a secondary rate limit', new Refusal(403, 'You have exceeded a secondary rate limit', { 'retry-after': '0' })],
  ['a rate limit that is about to be reset', new Refusal(403, 'API rate limit exceeded', spent(1))],
])('%s is retried', async (_, refusal) => {
  hub.faults.push({ on: /pulls/, times: 1, does: () => refusal });
  expect((await readPull(hub.connect(), 1)).number).toBe(1);
  expect(hub.requests).toHaveLength(2);
});

test.each([
  ['a 429 that stays', new Refusal(429, 'Slow down', { 'retry-after': '0' }), 4, /rate limit is reset/],
  ['a rate limit of an hour', new Refusal(403, 'Limit', spent(Date.now() / 1000 + 3600)), 1, /rate limit is reset/],
  ['a missing permission', new Refusal(403, 'Resource not accessible'), 1, /`pull-requests: read`/],
  ['a bad token', new Refusal(401, 'Bad credentials'), 1, /token is valid/],
  ['a 422', new Refusal(422, 'Validation Failed'), 1, /Re-run/],
])('%s is given up on, with its remedy', async (_, refusal, requests, remedy) => {
  hub.faults.push({ on: /pulls/, does: () => refusal });
  const explained = await readPull(hub.connect(), 1).catch((error) => explain(error, 'pull-requests: read'));
  expect(explained).toEqual({
    cause: `GitHub answered ${refusal.status} (${refusal.message})`,
    remedy: expect.stringMatching(remedy),
  });
  expect(hub.requests).toHaveLength(requests);
});

test.each([true, false])('a 502 on a new comment leaves exactly one, whether it was made or not: %s', async (late) => {
  const voice = await voiceOf(hub.connect(), late ? 7 : 8, 'job');
  hub.faults.push({ on: /^POST .*comments$/, times: 1, late, does: () => new Refusal(502) });
  await upsert(voice, 'report', `${marker(voice, 'report')}Passed`);
  expect(hub.state.comments.filter(({ pull }) => pull === voice.pull)).toHaveLength(1);
});
