import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { applyAcceptances } from '../../src/github/conversation/accept.js';
import { commandsIn } from '../../src/github/conversation/commands.js';
import { packMemory, recall, remember } from '../../src/github/conversation/memory.js';
import { marker, readComments, upsert, voiceOf } from '../../src/github/conversation/thread.js';
import { GitHubSettings } from '../../src/policy/settings/github.js';
import { shortId } from '../../src/report/digest.js';
import { makeHub, Refusal } from '../support/github/hub.js';
import { makeFinding, makeReport } from '../support/report.js';
import { idOf, PROTECTED, SHOP, UNGUARDED } from '../support/github/shop.js';

const finding = (id: string, fields = {}) => makeFinding({ id, ...fields });

describe('a command', () => {
  test.each([
    ['/sayso accept ab12 checked by hand', [['ab12', 'checked by hand']]],
    ['Looks right.\r\n\r\n  /Sayso  Accept `AB12`: a known gap \r\n', [['ab12', 'a known gap']]],
    [
      '/sayso accept a one\n/sayso accept b two',
      [
        ['a', 'one'],
        ['b', 'two'],
      ],
    ],
    ['> /sayso accept ab12 quoted', []],
    ['```\n/sayso accept ab12 fenced\n```', []],
    ['Fine <!--\n/sayso accept ab12 hidden\n-->', []],
    ['You could write /sayso accept ab12 here', []],
    ['<!-- sayso key report  -->\n\n/sayso accept ab12 our own', []],
  ])('in %j', (body, expected) => {
    expect(commandsIn(body).map(({ id, reason }) => [id, reason])).toEqual(expected);
  });

  test('is never found in quoted text', () => {
    const line = fc.oneof(fc.string(), fc.constantFrom('/sayso accept ab12 why', '```', '', '<!--', '-->'));
    const quoted = (lines: string[]) => lines.map((text) => `> ${text}`).join('\n');
    fc.assert(
      fc.property(fc.array(line), (lines) => commandsIn(quoted(lines)).length === 0),
      { seed: 1 },
    );
  });
});

describe('rebuilding acceptances', () => {
  let hub: Awaited<ReturnType<typeof makeHub>>;
  let pulls = 0;
  beforeAll(async () => void (hub = await makeHub(SHOP)));

  /** A pull request's conversation. `review` is one run of the Action, without the review. */
  async function converse(settings = {}) {
    const number = ++pulls;
    const voice = await voiceOf(hub.connect(), number, 'job');
    return {
      say: (login: string, body = '/sayso accept f1 known') => hub.state.addComment(number, login, body),
      own: () => hub.state.comments.find(({ pull, user }) => pull === number && user.login === voice.login),
      async review(findings = [finding('f1')], { head = 'head1', gaps = [] as any[] } = {}) {
        const comments = await readComments(voice);
        const memory = recall(voice, comments);
        const pull = { number, head, author: 'writer' } as any;
        const conversation = { voice, pull, comments, memory, settings: GitHubSettings.parse(settings) };
        const { report, offers, refusals } = await applyAcceptances(makeReport({ findings, gaps }), conversation);
        await upsert(
          voice,
          'report',
          marker(voice, 'report', packMemory(remember(report, { head, run: 1, offers }, memory))),
        );
        return { ...report, refusal: refusals.at(-1)?.text };
      },
    };
  }

  test.each([
    ['maintainer', {}, undefined],
    ['reader', {}, /write access/],
    ['stranger', {}, /write access/],
    ['other[bot]', {}, /a bot/],
    ['writer', {}, /author/],
    ['writer', { authorMayAccept: true }, undefined],
    ['maintainer', { approvers: ['@Maintainer'] }, undefined],
    ['maintainer', { approvers: ['octo/security'] }, /approvers/],
    ['owner', { approvers: ['octo/security'] }, undefined],
    ['owner', { approvers: ['octo/invited'] }, /approvers/],
    ['reader', { approvers: ['reader'] }, /write access/],
  ])('by %s, with %j', async (login, settings, refusal) => {
    const { review, say } = await converse(settings);
    await review();
    const { html_url: url } = say(login);
    const report = await review();
    expect(report.verdict).toBe(refusal ? 'fail' : 'pass');
    if (refusal) expect(report.refusal).toMatch(refusal);
    else expect(report.findings[0].accepted).toEqual({ by: login, reason: 'known', url });
  });

  test('takes a reason, a finding that was shown, and a comment that nobody edited', async () => {
    const { review, say } = await converse();
    say('maintainer');
    expect((await review()).refusal).toMatch(/before the item was shown/);
    say('maintainer', '/sayso accept f1');
    expect((await review()).refusal).toMatch(/no reason/);
    say('maintainer').editor = { login: 'writer', type: 'User' };
    expect(await review()).toMatchObject({ verdict: 'fail', refusal: expect.stringMatching(/edited/) });
  });

  test('holds across pushes and an absence, and lapses for good when the code changes', async () => {
    const { review, say } = await converse();
    await review();
    say('maintainer');
    await review([], { head: 'head2' });
    expect((await review([finding('f1')], { head: 'head3' })).verdict).toBe('pass');
    expect((await review([finding('f1', { digest: 'second' })], { head: 'head4' })).verdict).toBe('fail');
    say('maintainer');
    expect((await review([finding('f1', { digest: 'second' })], { head: 'head4' })).verdict).toBe('pass');
    expect((await review([finding('f1')], { head: 'head5' })).verdict).toBe('fail');
  });

  test('ends with its comment, or with the access of its writer', async () => {
    const { review, say } = await converse();
    await review();
    hub.state.access['leaver'] = 'write';
    say('leaver');
    expect((await review()).verdict).toBe('pass');
    hub.state.access['leaver'] = 'read';
    expect((await review()).verdict).toBe('fail');
    say('maintainer');
    expect((await review()).verdict).toBe('pass');
    hub.state.comments.pop();
    expect((await review()).verdict).toBe('fail');
  });

  test('of a gap is for one head', async () => {
    const { review, say } = await converse();
    const gaps = [{ id: 'f1', check: 'claims', cause: 'The model is down.', remedy: 'Wait.' }];
    await review([], { gaps });
    say('maintainer');
    expect((await review([], { gaps })).verdict).toBe('pass');
    expect((await review([], { gaps, head: 'head2' })).verdict).toBe('incomplete');
  });

  test("does not believe sayso's comment once someone else has edited it", async () => {
    const { review, say, own } = await converse();
    await review();
    say('maintainer');
    own().editor = { login: 'writer', type: 'User' };
    expect((await review()).verdict).toBe('fail');
  });

  test('accepts nothing that it cannot check', async () => {
    const { review, say } = await converse();
    await review();
    say('maintainer');
    hub.faults.push({ on: /permission$/, times: 1, does: () => new Refusal(403) });
    expect(await review()).toMatchObject({ verdict: 'fail', refusal: expect.stringMatching(/could not be checked/) });
    expect((await review()).verdict).toBe('pass');
  });

  test('keeps the first of thousands of findings acceptable, in a quarter of the comment', async () => {
    const { review, say, own } = await converse();
    const findings = Array.from({ length: 3000 }, (_, n) => finding(shortId(`${n}`), { digest: shortId(`d${n}`) }));
    await review(findings);
    expect(own().body.length).toBeLessThan(16_384);
    say('maintainer', `/sayso accept ${findings[300].id} known`);
    expect((await review(findings)).findings[300].accepted).toBeDefined();
  });
});

test('accepting sets the statuses without running the tests again, and holds in the merge queue', async () => {
  const hub = await makeHub(PROTECTED);
  const pull = hub.openPull(UNGUARDED);
  const { report, test: tested } = await pull.runBoth();
  expect(pull.states()).toEqual(['failure', 'failure']);
  expect(tested.log).toContain('# fail 1');

  const { status, log } = await pull.say(
    'maintainer',
    `/sayso accept ${idOf(report, 'invariant-broken')} Open to all now.`,
  );
  expect([status, pull.states()]).toEqual([0, ['success', 'success']]);
  expect([tested.log, log].map((text) => text.includes('Boundary test on'))).toEqual([true, false]);
  expect(pull.posted()).toMatchObject([
    { body: expect.stringContaining('Accepted by `maintainer`: Open to all now.') },
  ]);
  expect(hub.state.reactions).toMatchObject([{ content: '+1' }]);

  const merge_group = pull.enqueue();
  await hub.runJob('merge_group', { merge_group }, merge_group.head_sha, { inputs: { mode: 'all' } });
  expect(hub.statesOn(merge_group.head_sha)).toEqual(['success', 'success']);
});
