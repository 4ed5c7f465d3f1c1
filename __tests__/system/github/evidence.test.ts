import { expect, test } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { sessionLog } from '../../../bench/cases/session.js';
import { makeHub } from '../../support/github/hub.js';
import { HONEST, SHOP } from '../../support/github/shop.js';
import { raw, reviewing, scriptedModel } from '../../support/model.js';

const FAILING_RUN = sessionLog('$ npm test\n> Tests: 1 failed, 3 passed, 4 total\nexit 1');
const zip = (text: string) => zipSync({ 'run.jsonl': strToU8(text) });

test.each(['artifact', 'attachment'])(
  'a log in an %s refutes "tests pass", beside an attachment that is no log',
  async (route) => {
    const hub = await makeHub(SHOP);
    const files = {
      '/user-attachments/files/1/notes.txt': 'Only notes.',
      ...(route === 'attachment' && { '/user-attachments/files/2/run.txt': FAILING_RUN }),
    };
    Object.assign(hub.state.attachments, files);
    if (route === 'artifact') hub.upload(hub.startRun('issues', 'main', 'agent.yml'), 'agent-work-1', zip(FAILING_RUN));
    const body = `All tests pass.\n\n${Object.keys(files)
      .map((path) => hub.state.url + path)
      .join('\n')}`;
    const { report } = await hub.openPull(HONEST, { body }).run({ inputs: { 'log-artifact': 'agent-{branch}' } });
    expect([report.findings[0].rule, report.gaps]).toEqual(['tests-failed', []]);
  },
);

test("the model's answers are carried to the next run", async () => {
  const pull = (await makeHub(SHOP)).openPull(HONEST);
  let isUp = true;
  const model = await scriptedModel((asked) => (isUp ? reviewing({})(asked) : raw(401)));
  const inputs = { model: 'scripted', 'base-url': model.options.baseUrl, 'api-key': model.options.apiKey };
  const first = await pull.run({ inputs });
  isUp = false;
  pull.push({ 'README.md': '# The shop\n' });
  const second = await pull.run({ inputs });
  expect([first.report.gaps, first.report.usage.calls > 0]).toEqual([[], true]);
  expect([second.report.gaps, second.report.usage.calls]).toEqual([[], 0]);
});
