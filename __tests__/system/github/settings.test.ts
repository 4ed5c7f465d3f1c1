import { expect, test } from '@jest/globals';
import { makeHub } from '../../support/github/hub.js';
import { FALSE_CLAIM, HONEST, PROTECTED, SHOP, UNGUARDED } from '../../support/github/shop.js';

const CONFIG = '.sayso/config.yml';

test('report-only mode states the verdict and blocks nothing', async () => {
  const pull = (await makeHub({ ...PROTECTED, [CONFIG]: 'enforce: false\n' })).openPull(UNGUARDED);
  const { status, outputs, log, test } = await pull.runBoth();
  expect([test.status, status, outputs.verdict, pull.states()]).toEqual([0, 0, 'fail', ['success', 'success']]);
  expect(pull.statuses()['sayso/boundary-tests'].description).toMatch(/^Would be blocked/);
  expect(log).not.toMatch(/^::error/m);
});

test("limited to agents, a person's pull request gets its boundary tests and both statuses", async () => {
  const hub = await makeHub({ ...PROTECTED, [CONFIG]: 'github: { review: agents }\n' });
  const [person, agent] = ['writer', 'Copilot'].map((author) =>
    hub.openPull({ ...HONEST, author }, { body: FALSE_CLAIM, author }),
  );
  const { report } = await person.run({ inputs: { mode: 'all' } });
  expect([report.checks.claims.status, report.boundary[0].status, person.states()]).toEqual([
    'skipped',
    'held',
    ['success', 'success'],
  ]);
  await agent.run();
  expect(agent.states()[0]).toBe('failure');
});

test('the brief is handed to the agent once a pull request', async () => {
  const pull = (await makeHub({ ...SHOP, [CONFIG]: 'github: { handTo: claude }\n' })).openPull(HONEST, {
    body: FALSE_CLAIM,
  });
  await pull.run();
  pull.push(UNGUARDED);
  await pull.run();
  expect(pull.posted().map(({ body }) => body.includes('@claude please'))).toEqual([false, true]);
});
