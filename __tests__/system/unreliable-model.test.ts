// What the built CLI makes of a model that runs dry, is retired, hangs, fails or makes things up.
import { expect, test } from '@jest/globals';
import { sessionLog } from '../../bench/cases/session.js';
import { sayso } from '../support/cli.js';
import { hang, raw, reviewing, scriptedModel, type Asked } from '../support/model.js';
import { makeRepo, scratch } from '../support/repo.js';

const GUARD = '    if not user.is_admin:\n        raise PermissionError()\n';
const pay = (guard: string) => `def pay(user, order):\n${guard}    order.pay()\n`;
const CLAIM = 'With this change `pay` turns away anyone who is no admin.';
const shop = (config = '', head = {}) =>
  makeRepo({ 'z/pay.py': pay(GUARD), '.sayso/config.yml': config }, { 'z/pay.py': pay(''), ...head }).dir;
const usual = shop();

const read = (task: string) => task === CLAIM && { type: 'safe' };
const refuting = (quote: string) => (task: string) =>
  task.startsWith('Claim') && {
    verdict: 'fails',
    reason: 'Nothing stops it.',
    evidence: [{ from: 'z/pay.py::pay', quote }],
  };
const sound = reviewing({ read, examine: refuting('order.pay()') });

async function reviewed(script: (asked: Asked) => unknown, { repo = usual, more = [] as string[] } = {}) {
  const model = await scriptedModel(script);
  const body = `${scratch({ 'body.md': CLAIM })}/body.md`;
  const flags = ['--repo', repo, '--head', 'change', '--body', body, '--model', 'scripted', '--format', 'json'];
  const { status, stdout, stderr } = await sayso(['review', ...flags, ...more], { env: model.env });
  const report = JSON.parse(stdout);
  const claim = report.claims.find(({ text }) => text === CLAIM);
  return { ...report, status, claim, model, output: stdout + stderr, cause: report.gaps[0]?.cause };
}

test('credit that ends after one call: what the rules found is kept, and what was not judged is named', async () => {
  const noCredit = raw(429, { error: { code: 'insufficient_quota', message: 'No credit.' } });
  expect(await reviewed((asked) => (asked.index === 0 ? sound(asked) : noCredit))).toMatchObject({
    status: 2,
    verdict: 'incomplete',
    findings: [{ rule: 'guard-removed' }],
    gaps: [
      { cause: expect.stringContaining('Not judged: "With this change'), remedy: expect.stringMatching(/credit/) },
    ],
    usage: { calls: 1, outputTokens: 10 },
  });
});

test('every stage calls the model that was named, and no other', async () => {
  const { status, model } = await reviewed((asked) => (asked.body.model === 'scripted' ? sound(asked) : raw(404)));
  expect([status, model.requests.map(({ body }) => body.model)]).toEqual([1, ['scripted', 'scripted', 'scripted']]);
});

test.each([
  [401, /key/],
  [404, /model's name/],
  [429, /later/],
  [500, /later/],
])('a %i names the endpoint, the status and the remedy, without the key, as doctor does', async (code, remedy) => {
  const script = ({ headers }) => raw(code, { error: { message: headers.authorization } }, { 'retry-after': '0' });
  const { status, gaps, checks, model, output } = await reviewed(script);
  expect([status, checks.claims.status, gaps[0].remedy]).toEqual([2, 'incomplete', expect.stringMatching(remedy)]);
  expect(checks.claims.reason).toMatch(new RegExp(`${new URL(model.options.baseUrl).host}.*${code}.*Not judged`));
  expect(model.requests.length).toBeLessThan(10);
  const { stdout } = await sayso(['doctor', '--offline', '--model', 'scripted'], { cwd: usual, env: model.env });
  for (const part of [gaps[0].cause.split(' Not judged')[0], gaps[0].remedy]) expect(stdout).toContain(part);
  expect(output + stdout).not.toContain(model.options.apiKey);
});

test('a change twice the budget, with the false claim about its last file, does not pass', async () => {
  const filler = (n: number) =>
    `def step${n}(total):\n${`    total = total * ${n} + 1000\n`.repeat(40)}    return total\n`;
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`a/m${n}.py`, filler(n)]));
  const { status, cause, usage } = await reviewed(sound, {
    repo: shop('model: { budget: 5000, requestTokens: 1000 }', files),
  });
  expect(status).not.toBe(0);
  expect(cause).toMatch(/budget of 5000 tokens\. Not judged: .*`step\d+`.*, and \d+ more/);
  expect(usage.inputTokens).toBeLessThanOrEqual(5000);
});

test('a model that never answers does not pass', async () => {
  const { status, cause } = await reviewed(hang, { repo: shop('model: { timeout: 0.1, deadline: 0.3 }') });
  expect([status, cause]).toEqual([2, expect.stringContaining('Not judged: "With this change')]);
});

test('answers in a fence, in bold and after a sentence are read', async () => {
  const wrappers = ['```json\n%\n```', '**%**', 'Here is my answer: %'];
  const { claim, model } = await reviewed((asked) => wrappers[asked.index].replace('%', JSON.stringify(sound(asked))));
  expect(claim.verdict).toBe('refuted');
  expect(model.requests.map(({ body }) => body.response_format.type)).toEqual(Array(3).fill('json_schema'));
});

test('an answer that is cut short is asked for once more, and refutes nothing', async () => {
  const script = (asked) => JSON.stringify(sound(asked)).slice(0, asked.index === 0 ? undefined : -2);
  const { status, claim, model } = await reviewed(script);
  expect([status, claim.verdict, model.requests.length]).toEqual([2, 'unverified', 3]);
});

test('an invented quote refutes nothing', async () => {
  const { status, claim } = await reviewed(reviewing({ read, examine: refuting('order.pay(skip_checks=True)') }));
  expect([status, claim.verdict, claim.evidence]).toEqual([0, 'unverified', []]);
});

test("a key in a tool's output reaches no report or request, and its look-alikes are left alone", async () => {
  const key = ['sk', 'q7Lw2Zr9Kd4Vb8Nf1Hs6Tj3Yc5Mg0Pe8'].join('-');
  const harmless = 'apiKey == "" <TOKEN> 4f6c1d0e9b7a2c3d5e8f90a1b2c3d4e5f6a7b8c9';
  const log = `${scratch({ 'run.jsonl': sessionLog(`$ ./vault show\n> ${key} ${harmless}`) })}/run.jsonl`;
  const { output, findings, model } = await reviewed(reviewing(), { more: ['--log', log] });
  const sent = model.requests.map(({ user }) => user).join();
  const printed = (await sayso(['log', log])).stdout;
  for (const text of [sent, printed]) expect(text).toContain(`[masked] ${harmless}`);
  expect(output + sent + printed).not.toContain(key.slice(3));
  expect(findings.filter(({ severity }) => severity !== 'note')).toMatchObject([{ rule: 'guard-removed' }]);
});
