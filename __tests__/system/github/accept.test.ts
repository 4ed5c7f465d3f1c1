import { expect, test } from '@jest/globals';
import { makeHub } from '../../support/github/hub.js';
import { FALSE_CLAIM, HONEST, idOf, SHOP } from '../../support/github/shop.js';

test("a refused command is answered in the comment, and a reader's starts no review", async () => {
  const hub = await makeHub(SHOP);
  const pull = hub.openPull(HONEST, { body: FALSE_CLAIM });
  const command = `/sayso accept ${idOf((await pull.run()).report, 'scope-exceeded')} Mine.`;
  expect((await pull.say('reader', command)).log).toContain('Nothing to do');
  await pull.say('writer', command);
  expect(pull.posted()[0].body).toMatch(/> `writer` asked to accept `\w+`, but a pull request's author cannot/);
  expect([pull.states()[0], hub.state.reactions]).toMatchObject(['failure', [{ content: 'confused' }]]);
});

test('a broken config on the base branch is an incomplete that can be accepted', async () => {
  const pull = (await makeHub({ ...SHOP, '.sayso/config.yml': 'enforse: true\n' })).openPull(HONEST);
  const { report, test } = await pull.runBoth();
  expect([test.status, pull.states()]).toEqual([2, ['error', 'error']]);
  expect(report.gaps).toMatchObject([{ cause: expect.stringContaining('.sayso/config.yml:1') }]);
  await pull.say('maintainer', `/sayso accept ${report.gaps[0].id} This cannot wait.`);
  expect(pull.states()).toEqual(['success', 'success']);
});
