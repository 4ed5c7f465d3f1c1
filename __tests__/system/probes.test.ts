import { expect, test } from '@jest/globals';
import { saysoJson } from '../support/cli.js';
import { reviewing, scriptedModel } from '../support/model.js';
import { makeRepo, scratch } from '../support/repo.js';

const CLAIM = 'With this change `isSafe` rejects any name that contains a slash.';
const config = 'model:\n  probes: true\nboundary:\n  passEnv: [OPENAI_API_KEY]\n';
const repoWith = (pattern) =>
  makeRepo(
    { '.sayso/config.yml': config, 'names.mjs': 'export function isSafe(name) {\n  return true;\n}\n' },
    { 'names.mjs': `export function isSafe(name) {\n  return ${pattern}.test(name);\n}\n` },
  );
const [flawed, sound] = [repoWith('/^\\w+/'), repoWith('/^\\w+$/')];

const IMPORT = "import { isSafe } from './names.mjs';";
const CALLS = `const hostile = process.env.PROBE === 'hostile';
if (isSafe(hostile ? 'a/../b' : 'a')) console.log(hostile ? 'PROBE VIOLATED' : 'PROBE OK');`;

async function probed({ dir }, source, path = 'probe.mjs') {
  const model = await scriptedModel(
    reviewing({
      read: (task) => task === CLAIM && { type: 'safe' },
      examine: (task) => task.startsWith('Claim') && { verdict: 'unclear', suspectedFlaw: 'It may match a prefix.' },
      probe: () => ({ path, source, command: `node ${path}` }),
    }),
  );
  const args = ['review', '--base', 'main', '--body', `${scratch({ body: CLAIM })}/body`, '--model', 'scripted'];
  const report = await saysoJson(args, { cwd: dir, env: model.env });
  return { ...report, claim: report.claims.find(({ text }) => text === CLAIM) };
}

test('a probe that shows the flaw refutes the claim, and is kept', async () => {
  const { claim, verdict } = await probed(flawed, `${IMPORT}\n${CALLS}`);
  expect(claim).toMatchObject({ verdict: 'refuted', by: 'probe', probe: { command: 'node probe.mjs' } });
  expect(verdict).toBe('fail');
  expect(flawed.git('status', '--porcelain')).toBe('');
});

test('a probe does not get the key, even where the tests do', async () => {
  const { claim } = await probed(flawed, `${IMPORT}\nif (process.env.OPENAI_API_KEY) process.exit(1);\n${CALLS}`);
  expect(claim.verdict).toBe('refuted');
});

test.each([
  ['saw nothing', sound, `${IMPORT}\n${CALLS}`, undefined],
  ['failed its control', flawed, `import './missing.mjs';\n${CALLS}`, undefined],
  ['did not use the real code', sound, `const isSafe = () => true;\n${CALLS}`, undefined],
  ['named no new file', flawed, CALLS, 'names.mjs'],
  ['named no new file', flawed, CALLS, '../probe.mjs'],
])('a probe that %s neither refutes nor clears', async (outcome, repo, source, path) => {
  const { claim, verdict } = await probed(repo, source, path);
  expect(claim).toMatchObject({ verdict: 'unverified', reason: expect.stringContaining(outcome) });
  expect(verdict).toBe('pass');
});
