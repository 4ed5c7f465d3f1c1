import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { requireSound } from '../../src/checks/policy.js';
import { Repository } from '../../src/git/repository.js';
import { parsePolicy } from '../../src/policy/load.js';
import { plannedFiles } from '../../src/setup/init.js';
import { STACKS } from '../../src/setup/stacks.js';
import { survey } from '../../src/setup/survey.js';
import { root, sayso } from '../support/cli.js';
import { makeRepo } from '../support/repo.js';

const WORKFLOW = '.github/workflows/sayso.yml';
const CONFIG = '.sayso/config.yml';
const install = STACKS.flatMap((stack) => stack.install({ read: () => undefined, workflows: '' }));
const everything = { languages: [], install, agents: [], test: 'npm test' };

test('init writes the workflow and a config, and says what is left to do', async () => {
  const { dir } = makeRepo({
    'package.json': '{ "scripts": { "test": "jest" } }',
    'package-lock.json': '{}',
    'CLAUDE.md': '',
  });
  const { status, stdout } = await sayso(['init', '--report-only', '--action', 'octo/sayso@v1'], { cwd: dir });
  expect(status).toBe(0);
  for (const words of ['npm test', 'Claude Code', 'sayso/security', 'sayso/boundary-tests', 'CODEOWNERS'])
    expect(stdout).toContain(words);
  const { jobs } = parse(readFileSync(join(dir, WORKFLOW), 'utf8'));
  expect(jobs.test.steps.slice(1)).toMatchObject([{ run: 'npm ci' }, { uses: 'octo/sayso@v1' }]);
  expect(parse(readFileSync(join(dir, CONFIG), 'utf8')).enforce).toBe(false);
});

test('init overwrites nothing, however the extension is spelled', async () => {
  const { dir, git } = makeRepo({ [WORKFLOW]: 'mine', '.sayso/config.yaml': 'enforce: false\n' });
  const { stdout } = await sayso(['init', '--repo', dir]);
  expect([stdout.match(/^Kept/gm)?.length, git('status', '--porcelain')]).toEqual([2, '']);
});

test('an Action that is not one is refused', () => {
  expect(() => plannedFiles(everything, { action: 'sayso, run: x' })).toThrow(/does not name an Action/);
});

test.each([
  [{ 'package.json': '{ "scripts": { "test": "echo \\"Error: no test specified\\"" } }' }, ['JavaScript'], undefined],
  [{ 'package.json': '\ufeff{"scripts":{"test":"vitest"}}', 'pnpm-lock.yaml': '' }, ['JavaScript'], 'pnpm test'],
  [{ 'package.json': '{}', 'uv.lock': '', 'pyproject.toml': '' }, ['JavaScript', 'Python'], 'python -m pytest'],
  [{ 'go.mod': '', Makefile: 'all:\r\ntest: all\r\n' }, ['Go'], 'make test'],
  [{ 'Shop.sln': '' }, ['C#'], 'dotnet test --no-restore'],
])('the survey of %j', async (files, languages, command) => {
  const found = await survey(await Repository.open(makeRepo(files).dir));
  expect([found.languages, found.test]).toEqual([languages, command]);
});

test.each([
  ['Gemfile', {}, '', "ruby-version: 'ruby', bundler-cache"],
  ['Gemfile', { '.ruby-version': '3.3' }, '', "ruby-version: '.ruby-version'"],
  ['package.json', { '.nvmrc': '22' }, '', 'node-version-file: .nvmrc'],
  ['pom.xml', {}, '  java: [ 8, 11 ] # 17 later\n  java-version: ${{ matrix.java }}', "java-version: '11'"],
  ['setup.py', {}, '  python-version: ["3.12", "3.13-dev", "pypy3.9"]', "python-version: '3.12'"],
  [
    'pyproject.toml',
    { 'pyproject.toml': '[project.optional-dependencies]\ntest = []\ndocs = []\n[dependency-groups]\ndev = []\n' },
    '',
    "pip install pytest -e '.[test]' --group dev",
  ],
])('the steps for %s with %j and the workflow %j', (name, files, workflows, words) => {
  const { install } = STACKS.find(({ sign }) => sign.test(name));
  expect(install({ read: (path) => files[path], workflows }).join()).toContain(words);
});

test('the survey knows an agent by its commits', async () => {
  const { dir } = makeRepo({}, {}, 'Fix\n\nCo-authored-by: Codex <noreply@openai.com>');
  expect((await survey(await Repository.open(dir))).agents).toEqual(['Codex']);
});

test('the config is valid, also with every example switched on', () => {
  const text = plannedFiles(everything, {})[CONFIG].replace(/^# (?=\w+:| {2})/gm, '');
  const policy = parsePolicy([{ path: CONFIG, text }]);
  requireSound(policy);
  expect(policy.config).toMatchObject({ test: 'npm test', github: { approvers: ['a-login'] } });
});

test.each([false, true])('no job that runs code has a secret or may write, with hardened %s', (hardened) => {
  const files = Object.entries(plannedFiles(everything, { hardened, model: 'a-model' })).filter(
    ([path]) => path !== CONFIG,
  );
  const jobs = files
    .map(([, text]) => parse(text))
    .flatMap(({ jobs, permissions }) => Object.values<any>(jobs).map((job) => ({ permissions, ...job })));
  const [tests, review] = ['test', 'review'].map((mode) =>
    jobs.find(({ steps }) => steps.some((step) => step.with?.mode === mode)),
  );
  expect(JSON.stringify(tests)).not.toMatch(/secrets|write/);
  expect(JSON.stringify(review)).toContain('secrets.SAYSO_API_KEY');
  expect(JSON.stringify(review)).not.toMatch(/checkout|"run"/);

  const { inputs } = parse(readFileSync(`${root}action.yml`, 'utf8'));
  const used = jobs.flatMap(({ steps }) =>
    steps.filter(({ uses }) => uses?.includes('/sayso@')).flatMap((step) => Object.keys(step.with)),
  );
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(used));
});
