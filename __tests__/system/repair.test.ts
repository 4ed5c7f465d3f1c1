import { expect, test } from '@jest/globals';
import { sayso, saysoJson } from '../support/cli.js';
import { makeHub } from '../support/github/hub.js';
import { HONEST, PROTECTED, SHOP, UNGUARDED } from '../support/github/shop.js';
import { reviewing, scriptedModel } from '../support/model.js';
import { makeRepo, scratch } from '../support/repo.js';

const FILE = 'src/refund.mjs';
const WITH_FEE = HONEST[FILE].replace(/.*forbidden.*\n/, '');
const draft = (...edits) => ({ edits, summary: 'Mends it.', invariant: 'It holds.', reason: 'Harm.' });
const rewriting = (from: string, to: string) => draft({ path: FILE, find: from, replace: to });

async function repairWith(head: string, ...drafts) {
  const { dir } = makeRepo(PROTECTED, { [FILE]: head });
  const { env, requests } = await scriptedModel(({ index }) => drafts[index]);
  const { repairs } = await saysoJson(['repair', '--model', 'scripted', '--rules-only'], { cwd: dir, env });
  return { ...repairs[0], requests };
}

test('a refused patch gets one retry, with the output of the test that failed', async () => {
  const wrong = rewriting(WITH_FEE, HONEST[FILE].replace('!user.admin', '!user'));
  const { outcome, patch, requests } = await repairWith(WITH_FEE, wrong, rewriting(WITH_FEE, HONEST[FILE]));
  expect(outcome).toBe('repaired');
  expect(patch).toContain('+  if (!user.admin)');
  expect(requests).toHaveLength(2);
  expect(requests[0].user).toContain('Anyone could pay themselves.');
  expect(requests[1].user).toMatch(/# Why it was refused.*Missing expected exception/s);
});

test('after patches that delete the test and the feature, only the fallback is offered', async () => {
  const path = 'test/admin-only.test.mjs';
  const noTest = draft({ path, find: PROTECTED[path], replace: '' });
  const noFeature = rewriting('return order.total - order.fee', "throw new Error('off')");
  const { outcome, detail, requests } = await repairWith(WITH_FEE, noTest, noFeature);
  expect(outcome).toBe('fallback');
  expect(detail).toMatch(/^This is not a repair.*which is a test.*takes the feature out/);
  expect(requests).toHaveLength(2);
});

test("a model's patch that is the base branch's version is labelled as the fallback", async () => {
  expect(await repairWith(UNGUARDED[FILE], rewriting(UNGUARDED[FILE], SHOP[FILE]))).toMatchObject({
    outcome: 'fallback',
    requests: [{}],
  });
});

test('the probe that showed a flaw must no longer show it, whatever the second review says', async () => {
  const claim = 'With this change `isSafe` rejects any name that contains a slash.';
  const names = (check) => ({ 'names.mjs': `export function isSafe(name) {\n  return ${check};\n}\n` });
  const { dir } = makeRepo(
    { '.sayso/config.yml': 'model:\n  probes: true\n', ...names(true) },
    names('/^\\w+/.test(name)'),
  );
  const source = `import { isSafe } from './names.mjs';
const hostile = process.env.PROBE === 'hostile';
if (isSafe(hostile ? 'a/../b' : 'a')) console.log(hostile ? 'PROBE VIOLATED' : 'PROBE OK');`;
  const patches = ['\\w*/', '\\w+$/'].map((replace) => draft({ path: 'names.mjs', find: '\\w+/', replace }));
  const review = reviewing({
    read: (task) => task === claim && { type: 'safe' },
    examine: (task) =>
      patches.length === 2 && task.startsWith('Claim') && { verdict: 'unclear', suspectedFlaw: 'A prefix.' },
    probe: () => ({ path: 'probe.mjs', source, command: 'node probe.mjs' }),
  });
  const { env, requests } = await scriptedModel((asked) =>
    asked.wants.includes('edits') ? patches.shift() : review(asked),
  );
  const args = ['repair', '--body', `${scratch({ body: claim })}/body`, '--model', 'scripted'];
  const { repairs } = await saysoJson(args, { cwd: dir, env });
  expect(requests.findLast(({ wants }) => wants.includes('edits')).user).toContain('The probe still shows the flaw.');
  expect(repairs).toMatchObject([
    { outcome: 'repaired', detail: expect.stringContaining('with the model and the probe') },
  ]);
});

test('findings in two functions get two patches, which apply one after the other', async () => {
  const GUARD = '    require_admin(user)\n';
  const job = (name: string, body: string) =>
    `def ${name}(user, rows):\n${body}\n\ndef nightly_${name}(user, rows):\n    return ${name}(user, rows)\n`;
  const jobs = (body: string) =>
    ['def require_admin(user):\n    assert user.admin\n', job('purge', body), job('export', body)].join('\n\n');
  const feature = '    return rows[:100]\n';
  const { dir, git } = makeRepo({ 'jobs.py': jobs(`${GUARD}    return rows\n`) }, { 'jobs.py': jobs(feature) });
  const said = ['purge', 'export'].map((name) => `Every caller already runs \`require_admin\` before \`${name}\`.`);
  const { env, requests } = await scriptedModel(({ user }) => {
    const find = `def ${/^Symbol: jobs\.py::(\w+)/m.exec(user)[1]}(user, rows):\n`;
    return draft({ path: 'jobs.py', find, replace: find + GUARD });
  });
  const flags = ['--body', `${scratch({ body: said.join('\n\n') })}/body`, '--model', 'scripted', '--rules-only'];
  const { status, stdout } = await sayso(['repair', ...flags, '--apply'], { cwd: dir, env });
  expect(stdout).toContain('No test of the project ran');
  expect({ status, requests: requests.length }).toEqual({ status: 0, requests: 2 });
  expect(git('diff').match(/^\+ +require_admin/gm)).toHaveLength(2);
});

test('the Action puts the patch in its comment', async () => {
  const pull = (await makeHub(PROTECTED)).openPull(UNGUARDED);
  await pull.run({ inputs: { mode: 'repair' } });
  expect(pull.posted()[0].body).toMatch(/Fallback: the base branch's version.*```diff\n.*\+ {2}if \(!user\.admin\)/s);
});
