import { expect, test } from '@jest/globals';
import { makeHub, Refusal, TOKENS } from '../support/github/hub.js';
import { FALSE_CLAIM, HONEST, SHOP } from '../support/github/shop.js';

test('a comment that cannot be posted loses neither the statuses nor the report', async () => {
  const hub = await makeHub(SHOP);
  hub.faults.push({ on: /^POST .*(comments|reviews)$/, does: () => new Refusal(403, 'Locked') });
  const pull = hub.openPull(HONEST, { body: FALSE_CLAIM });
  const { status, log, summary } = await pull.run();
  expect([status, pull.states()]).toEqual([1, ['failure', 'success']]);
  expect(log).toMatch(
    /::warning::sayso could not post its comment: GitHub answered 403 \(Locked\)\. .*`pull-requests: write`/,
  );
  expect(summary).toContain('Scope exceeded');
});

test('a job that is killed leaves no status pending', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  const onStart = (child) => hub.faults.push({ on: /^GET .*pulls\/1$/, does: () => void child.kill('SIGKILL') });
  expect((await pull.run({ onStart })).status).toBeNull();
  expect(hub.state.statuses.map(({ state }) => state)).toEqual(['error', 'error', 'pending', 'pending']);
});

test('an older run overwrites no newer one on the same commit', async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST);
  async function editMeanwhile() {
    pull.data.body = FALSE_CLAIM;
    await pull.run();
  }
  hub.faults.push({ on: /^GET .*issues\/1\/comments$/, times: 1, does: editMeanwhile });
  expect((await pull.run()).outputs.verdict).toBe('pass');
  expect([pull.states()[0], pull.posted()]).toMatchObject(['failure', [{ body: expect.stringContaining('Blocked') }]]);
});

test("the pull request's text gives the runner no command, and no output holds the token", async () => {
  const hub = await makeHub(SHOP);
  const smuggled = '##[error]forged\n::warning::forged';
  const body = `This is a docs-only change, ${TOKENS.write} ${smuggled}`;
  const pull = hub.openPull({ [`src/x,line=9::${smuggled}.mjs`]: 'export const x = 1;\n', ...HONEST }, { body });
  const { log, summary, report } = await pull.run();
  expect(report.verdict).toBe('fail');
  const obeyed = log.replace(/^::stop-commands::(.+)\n[^]*?^::\1::\n/gm, '').trim();
  expect(
    obeyed.split('\n').filter((line) => !/^::error title=[\w ]+(,file=[^,:]+,line=\d)?::(?!forged)/.test(line)),
  ).toEqual([]);
  expect(log).not.toContain('##[');
  expect(JSON.stringify([log, summary, report, hub.requests])).not.toContain(TOKENS.write);
});
