import { beforeAll, expect, test } from '@jest/globals';
import { review } from '../../../../src/review.js';
import { reviewing, scriptedModel } from '../../../support/model.js';
import { makeRepo } from '../../../support/repo.js';

const steps = (from, to) => Array.from({ length: to - from }, (_, at) => `    step_${from + at}()\n`).join('');
const long = (middle) => `@traced\ndef run(job):\n${steps(0, 40)}    ${middle}\n${steps(40, 80)}`;
const view = (name, decorator = '') =>
  `@app.get("/${name}")\n${decorator}def ${name}(request):\n    return rows()\n\n\n`;
const key = ['-----BEGIN ', 'PRIVATE KEY-----\n', 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n'.repeat(20)].join('');
const signer = (result) => `def sign():\n    pem = """${key}"""\n    return ${result}\n`;
const note = 'invariant: Jobs run once.\nreason: A repeat pays twice.\nprotects: [jobs.py::run]\nrun: "true"\n';

const { dir } = makeRepo(
  {
    '.sayso/invariants/once.yml': note,
    'jobs.py': long('claim(job)').replaceAll('\n', '\r\n'),
    'views.py': view('orders', '@login_required\n'),
    'keys.py': signer('old(pem)'),
  },
  {
    'jobs.py': long('start(job)').replaceAll('\n', '\r\n'),
    'views.py': view('orders', '@login_required\n') + view('export'),
    'keys.py': signer('new(pem)'),
    'tax.py': 'def rate(request):\n    return 19\n\n\ndef gross(request):\n    return rate(request) + 1\n',
    'toll.py': 'def gross(net):\n    return net\n',
    'shop.py':
      'import os\n\n\nclass Shop:\n    limit = 3\n\n    def buy(self):\n        def pay():\n            return 1\n        return pay\n',
  },
);

let sent;
beforeAll(async () => {
  const model = await scriptedModel(reviewing());
  await review({ repo: dir, base: 'main', head: 'change', model: model.options, only: ['claims'] });
  sent = model.requests.at(-1)!.user;
});

test('of a long function, only the head and the changed region are sent', () => {
  expect(sent).toContain(' @traced\n def run(job):\n');
  expect(sent).toContain('…\n     step_37()\n     step_38()\n     step_39()\n-    claim(job)\n+    start(job)\n');
  expect(sent).not.toMatch(/step_20|step_60|\r/);
});

test("a symbol comes with its invariant's note", () => {
  expect(sent).toContain('Symbol run. Invariant: Jobs run once. (A repeat pays twice.)');
});

test('a new entry point comes with the guards of its neighbours', () => {
  expect(sent).toContain('@app.get("/orders")\n@login_required\n');
});

test('a caller that is itself reviewed is sent once, and namesakes are told apart by their files', () => {
  expect(sent.match(/rate\(request\) \+ 1/g)).toHaveLength(1);
  expect(sent).toMatch(/Symbol tax.py::gross\.[^]*Symbol toll.py::gross\./);
});

test('a secret stays masked where only its end is in view', () => {
  expect(sent).toContain('new(pem)');
  expect(sent).not.toContain('MIIE');
});

test('each line of a new class is sent once, and imports are not reviewed', () => {
  expect(sent.match(/limit = 3|return 1\b|import os/g)!.sort()).toEqual(['limit = 3', 'return 1']);
});

test('a claim comes with the unchanged constants that its function uses, and the functions that it names', async () => {
  const links = (check) =>
    `TTL_MS = 900_000\nCOLOUR = 1\n\n\n${long('pass')}\n\ndef usable(link):\n    return ${check}\n`;
  const repo = makeRepo(
    { 'links.py': links('True'), 'mint.py': 'def create():\n    return Link(made=millis())\n' },
    { 'links.py': links('seconds() < link.made + TTL_MS') },
  );
  const model = await scriptedModel(reviewing({ read: () => ({ type: 'safe' }) }));
  const body = '`usable` turns down a link from `create` after 15 minutes.';
  await review({ repo: repo.dir, base: 'main', head: 'change', body, model: model.options, only: ['claims'] });
  const { user } = model.requests.at(-1)!;
  expect(user).toMatch(/TTL_MS = 900_000[^]*made=millis/);
  expect(user).not.toContain('step_');
});
