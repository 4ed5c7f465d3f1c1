import { beforeAll, describe, expect, test } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { artifactLogs } from '../../src/github/artifact-logs.js';
import { attachedLogs, isGitHubs } from '../../src/github/attachments.js';
import { ciRuns } from '../../src/github/ci-checks.js';
import { findPull, Pull } from '../../src/github/pull.js';
import { makeHub, Refusal } from '../support/github/hub.js';
import { HONEST, SHOP } from '../support/github/shop.js';

const zip = (text: string) => zipSync({ 'run.jsonl': strToU8(text) });

let hub: Awaited<ReturnType<typeof makeHub>>;
let pull: Pull;
beforeAll(async () => {
  hub = await makeHub(SHOP);
  pull = Pull.parse(hub.openPull(HONEST).data);
});

describe('a log in an artifact', () => {
  const upload = (name: string, text: string, { head = 'elsewhere', ...options } = {} as any) => {
    const run = hub.startRun('issues', head, 'agent.yml');
    hub.upload(run, name, zip(text), options);
    return run.id;
  };
  const read = async (name: string, run?: number) =>
    (await artifactLogs(hub.connect(), [name], pull, run)).logs.map(({ bytes }) => [...bytes]);

  test("is this run's, or else the newest of any", async () => {
    const first = upload('log-work-1-1', 'first');
    upload('log-work-1-1', 'second');
    expect(await read('log-{branch}-{pr}', first)).toEqual([[...zip('first')]]);
    expect(await read('log-{branch}-{pr}', 1)).toEqual([[...zip('second')]]);
  });

  test('from a fork counts only for its own head', async () => {
    upload('forked', 'planted', { fork: true });
    expect(await artifactLogs(hub.connect(), ['forked'], pull)).toMatchObject({
      logs: [],
      gaps: [],
      notices: [expect.stringContaining('`forked`')],
    });
    upload('forked', 'own', { fork: true, head: pull.head });
    expect(await read('forked')).toHaveLength(1);
  });

  test.each([
    ['expired', { expired: true }, /expired/],
    ['large', { size_in_bytes: 2 ** 30 }, /256 MB/],
    ['forbidden', {}, /403/],
  ])('that is %s is a gap', async (name, state, cause) => {
    upload(name, '');
    Object.assign(hub.state.artifacts.at(-1), state);
    if (name === 'forbidden') hub.faults.push({ on: /zip$/, times: 1, does: () => new Refusal(403) });
    expect((await artifactLogs(hub.connect(), [name], pull)).gaps).toMatchObject([
      { cause: expect.stringMatching(cause) },
    ]);
  });
});

describe('an attachment', () => {
  test.each([
    ['https://github.com/x', 'https://github.com', true],
    ['https://objects.githubusercontent.com/x', 'https://github.com', true],
    ['https://media.git.example.com/x', 'https://git.example.com', true],
    ['http://github.com/x', 'https://github.com', false],
    ['https://github.com:8443/x', 'https://github.com', false],
    ['https://github.com.example.com/x', 'https://github.com', false],
    ['https://github.com@example.com/x', 'https://github.com', false],
    ['https://notgithubusercontent.com/x', 'https://github.com', false],
  ])("at %s is GitHub's, for %s: %s", (url, server, expected) => {
    expect(isGitHubs(new URL(url), server)).toBe(expected);
  });

  test('is fetched from GitHub alone, also after a redirect', async () => {
    const other = await makeHub(SHOP);
    const file = (name: string) => `/user-attachments/files/7/${name}`;
    other.state.attachments[file('run.txt')] = 'elsewhere';
    Object.assign(hub.state.attachments, {
      [file('run.txt')]: { redirect: '/stored' },
      '/stored': 'a log',
      [file('away.txt')]: { redirect: other.state.url + file('run.txt') },
      [file('huge.txt')]: 'x'.repeat(25 * 2 ** 20 + 1),
      [file('shot.png')]: 'a picture',
    });
    const links = ['run.txt', 'away.txt', 'huge.txt', 'private.txt', 'shot.png'].map(
      (name) => `[${name}](${hub.state.url}${file(name)})`,
    );
    const { logs, notices } = await attachedLogs(
      hub.connect(),
      `${links.join('\r\n')} ${other.state.url}${file('run.txt')}`,
    );
    expect(logs.map(({ bytes }) => Buffer.from(bytes).toString())).toEqual(['a log']);
    expect(notices).toEqual([/not GitHub's/, /25 MB/, /404.*artifacts/].map((cause) => expect.stringMatching(cause)));
  });
});

test('a named CI check or status is a run only if it passed or failed', async () => {
  const { head } = pull;
  const check = (name: string, conclusion: string | null) =>
    hub.state.checkRuns.push({ id: hub.state.nextId(), head_sha: head, name, conclusion });
  check('unit', 'success');
  check('unit', 'failure');
  check('skipped', 'skipped');
  check('slow', null);
  hub.state.statuses.push({ sha: head, context: 'ci/lint', state: 'success' });
  hub.faults.push({
    on: /check-runs$/,
    times: 2,
    does: () => void (hub.faults.at(-1)!.times || check('slow', 'success')),
  });
  const checks = ['slow', 'unit', 'ci/lint', 'skipped', 'absent'].map((name) => ({ name, kind: 'tests' as const }));
  const { runs, notices } = await ciRuns(hub.connect(), head, { checks, wait: 1.5 });
  expect(runs.map(({ name, outcome }) => `${name} ${outcome}`)).toEqual([
    'slow passed',
    'unit failed',
    'ci/lint passed',
  ]);
  expect(notices).toEqual([expect.stringContaining('is skipped'), expect.stringContaining('not on this commit')]);
});

test('of two pull requests with one head, the one into the default branch is judged', async () => {
  const { data } = hub.openPull(HONEST);
  hub.state.pulls.splice(1, 0, { ...data, number: 99, base: { ...data.base, ref: 'lawless' } });
  expect((await findPull(hub.connect(), data.head.sha, 'main'))?.number).toBe(data.number);
});
