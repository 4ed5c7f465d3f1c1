import { beforeAll, expect, test } from '@jest/globals';
import { Repository } from '../../src/git/repository.js';
import { Config } from '../../src/policy/config.js';
import { hasOwner } from '../../src/setup/doctor/owners.js';
import { findUses } from '../../src/setup/doctor/uses.js';
import { examineWorkflows } from '../../src/setup/doctor/workflows.js';
import { plannedFiles } from '../../src/setup/init.js';
import { sayso } from '../support/cli.js';
import { makeHub, TOKENS } from '../support/github/hub.js';
import { PROTECTED } from '../support/github/shop.js';
import { raw, scriptedModel } from '../support/model.js';
import { makeRepo } from '../support/repo.js';

const WORKFLOW = '.github/workflows/sayso.yml';
const action = `octo/sayso@${'a'.repeat(40)}`;
const setUp = (hardened: boolean) =>
  plannedFiles({ languages: [], install: [], agents: [] }, { action, hardened, model: 'a-model' });

let repo: ReturnType<typeof makeRepo>;
let repository: Repository;
beforeAll(async () => void (repository = await Repository.open((repo = makeRepo({})).dir)));

function faultsOf(text: string) {
  repo.write({ [WORKFLOW]: text });
  const diagnoses = examineWorkflows(findUses(repository), Config.parse({}));
  return diagnoses.filter(({ level }) => level === 'warning' || level === 'error').map(({ message }) => message);
}

test("init's workflow has no fault, also with CRLF and a byte-order mark", () => {
  expect(faultsOf(`\ufeff${setUp(false)[WORKFLOW].replaceAll('\n', '\r\n')}`)).toEqual([]);
});

test.each([
  [action, 'OWNER/sayso@REF', /sayso\.yml:14: .*placeholder/],
  [action, 'octo/sayso@main', /can move/],
  [', edited', '', /edited description/],
  ['types:', 'paths: [src/**], types:', /path filter/],
  ['  merge_group:\n', '', /merge queue/],
  ['  issue_comment:\n', '', /next run/],
  [', statuses: write', '', /may not set statuses/],
  ['pull-requests: write', 'pull-requests: read', /may not comment/],
  ['actions: read, ', '', /earlier runs/],
  ['always() && ', '', /skipped when the tests fail/],
  [/ +tests: .*\n/, '', /how the test job ended/],
  ['mode: review', 'mode: all', /holds the token/],
  ['mode: test', "mode: test, api-key: '${{ secrets.KEY }}'", /has a secret/],
  ['permissions: { contents: read }', 'permissions: write-all', /able to write/],
  ['persist-credentials: false', 'fetch-depth: 0', /token on disk/],
  [/octo\/sayso@/g, 'octo/other@', /No workflow runs sayso/],
])('a workflow with %s made %j', (from, to, fault) => {
  expect(faultsOf(setUp(false)[WORKFLOW].replace(from, () => to))).toEqual([expect.stringMatching(fault)]);
});

test.each([
  ['* @team', true],
  ['/.sayso/ @team', true],
  ['.sayso @team # the rules\r\n', true],
  ['*.yml @team', true],
  ['/.sayso/* @team', false],
  ['# /.sayso/ @team', false],
  ['* @team\n/.sayso/invariants/', false],
  ['/src/ @team', false],
])('CODEOWNERS %j covers a note: %s', (text, expected) => {
  expect(hasOwner(text, '.sayso/invariants/a.yml')).toBe(expected);
});

async function doctor(files: Record<string, string>, rules: any[], script: (asked: any) => unknown) {
  const hub = await makeHub(files);
  hub.state.rules.push(...rules);
  hub.git('remote', 'add', 'origin', `${hub.state.url}/octo/shop.git`);
  const model = await scriptedModel(script);
  const env = { ...model.env, GH_HOST: new URL(hub.state.url).host, GH_ENTERPRISE_TOKEN: TOKENS.read };
  return { model, ...(await sayso(['doctor', '--model', 'scripted'], { cwd: hub.dir, env })) };
}

test('a hardened set-up with its branch rules is in order', async () => {
  const required_status_checks = ['sayso/security', 'sayso/boundary-tests'].map((context) => ({
    context,
    integration_id: 7,
  }));
  const rules = [
    { type: 'required_status_checks', parameters: { required_status_checks } },
    { type: 'pull_request', parameters: { require_code_owner_review: true } },
  ];
  const files = { ...PROTECTED, ...setUp(true), '.github/CODEOWNERS': '/.sayso/ @a\n/.github/ @a\n' };
  const { status, stdout } = await doctor(files, rules, () => ({ ready: true }));
  const parts = stdout
    .match(/^ok +\w+/gm)
    ?.map((line) => line.split(/ +/)[1])
    .filter((part) => part !== 'sandbox');
  expect([status, parts]).toEqual([0, ['config', 'history', 'workflow', 'owners', 'branch', 'branch', 'model']]);
});

test('one fault hides no other, and the model is diagnosed with its key masked', async () => {
  const files = {
    '.sayso/config.yml': 'version: 1\nenforse: true\n',
    [WORKFLOW]: 'name: sayso\non: [\n',
    'CLAUDE.md': '',
  };
  const { status, stdout, model } = await doctor(files, [], ({ headers }) =>
    raw(401, { error: { message: headers.authorization } }),
  );
  expect(status).toBe(1);
  for (const line of [
    /^error +config +\.sayso\/config\.yml:2/m,
    /^error +workflow .*sayso\.yml:\d/m,
    /^warning +branch +main does not require/m,
    /^error +model .*401/m,
    /^note +hooks +No hooks are installed for Claude Code/m,
  ]) {
    expect(stdout).toMatch(line);
  }
  expect(stdout).not.toContain(model.options.apiKey);
});
