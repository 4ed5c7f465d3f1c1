import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { NOTE, note } from '../support/boundary.js';
import { cli, sayso, saysoJson } from '../support/cli.js';
import { scriptedModel } from '../support/model.js';
import { makeRepo, scratch } from '../support/repo.js';

const safe = 'def safe(name):\n    return ".." not in name\n';
const flawed = 'def safe(name):\n    return True\n';
const unittest = (module: string, check = 'assertFalse(safe("../a"))') =>
  `import unittest\nfrom ${module} import safe\n\nclass Names(unittest.TestCase):\n    def test_dots(self):\n        self.${check}\n`;

test("under bubblewrap a test sees neither the home folder nor sayso's process, and cannot write outside", async () => {
  const home = scratch({ 'private.txt': 'private' });
  const script = `test ! -e ${home}/private.txt && test ! -e .env && test ! -e /proc/${process.pid} && echo 'ok 1 - hidden'\n`;
  const repo = makeRepo({ '.gitignore': '.env', [NOTE]: note({ run: 'sh tests/look.sh' }), 'tests/look.sh': '' });
  repo.commit({ 'tests/look.sh': `set -e\ntouch ${repo.dir}/written\ntest ! -e ${repo.dir}/.env\n${script}` });
  repo.write({ '.env': 'private', 'new.txt': '' });
  const report = await saysoJson(['test', '--repo', repo.dir], { env: { HOME: home } });
  expect(report).toMatchObject({ isolation: expect.stringMatching(/^bubblewrap/), boundary: [{ status: 'held' }] });
  expect(report.boundary[0].output).toBe('ok 1 - hidden');
  expect(existsSync(join(repo.dir, 'written'))).toBe(false);
});

describe.each([
  ['an editable install of a src layout', 'src/', '-e .'],
  ['an editable install of a flat layout', '', '-e .'],
  ['an installed copy', 'src/', '.'],
])('%s in a virtualenv', (_, folder, target) => {
  test("leads to the head's code, with bubblewrap and without", async () => {
    const source = `${folder}names/__init__.py`;
    const repo = makeRepo({
      '.gitignore': '.venv\n*.egg-info\nbuild\n',
      'pyproject.toml': `[project]\nname = "names"\nversion = "1"\n[tool.setuptools]\npackages = ["names"]\npackage-dir = { names = "${folder}names" }\n`,
      [source]: safe,
      'tests/test_names.py': unittest('names'),
      [NOTE]: note({ run: 'cd tests && python -m unittest test_names', files: ['tests/test_names.py'] }),
    });
    execSync(`python3 -m venv .venv && .venv/bin/pip install -q ${target}`, { cwd: repo.dir, stdio: 'ignore' });
    for (const sandbox of ['required', 'off']) {
      const base = repo.commit({ '.sayso/config.yml': `boundary: { sandbox: ${sandbox} }` });
      const head = repo.commit({ [source]: flawed });
      repo.git('reset', '--hard', base);
      const { boundary } = await saysoJson(['test', '--repo', repo.dir, '--base', base, '--head', head]);
      expect(boundary).toMatchObject([{ status: 'broken' }]);
      expect(boundary[0].failsOnBase).toBeUndefined();
    }
  }, 300_000);
});

test('a submodule is tested at the commit that each side pins, not as the working tree has it', async () => {
  const library = makeRepo({ 'names.py': flawed });
  const [old] = [library.git('rev-parse', 'HEAD'), library.commit({ 'names.py': safe })];
  const repo = makeRepo({
    'tests/test_names.py': unittest('library.names'),
    [NOTE]: note({ protects: ['app.py'], run: 'python3 -m unittest tests/test_names.py' }),
  });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.dir, 'library');
  const base = repo.commit({});
  repo.git('-C', 'library', 'switch', '--quiet', '--detach', old);
  const head = repo.commit({});
  const judged = (head: string) => saysoJson(['test', '--repo', repo.dir, '--base', base, '--head', head]);
  expect(await judged(base)).toMatchObject({ boundary: [{ status: 'held' }] });
  expect(await judged(head)).toMatchObject({ verdict: 'fail', findings: [{ rule: 'invariant-broken' }] });
});

test("a project in Go's old layout keeps its place under GOPATH", async () => {
  const GOPATH = scratch();
  const source = (result: boolean) => ({
    'names/names.go': `package names\n\nfunc Safe() bool { return ${result} }\n`,
  });
  const files = {
    ...source(true),
    'app_test.go':
      'package app\n\nimport (\n\t"example.com/app/names"\n\t"testing"\n)\n\nfunc TestSafe(t *testing.T) {\n\tif !names.Safe() {\n\t\tt.Fail()\n\t}\n}\n',
    [NOTE]: note({ run: 'go test .' }),
  };
  const origin = makeRepo(files, source(false));
  const dir = join(GOPATH, 'src/example.com/app');
  origin.git('clone', '--quiet', '--branch', 'main', '.', dir);
  const env = { GOPATH, GO111MODULE: 'auto', XDG_CACHE_HOME: join(homedir(), '.cache') };
  const report = await saysoJson(['test', '--repo', dir, '--base', 'main', '--head', 'origin/change'], { env });
  expect(report.findings).toMatchObject([{ rule: 'invariant-broken' }]);
}, 600_000);

test("a model's test is proved like any other, and gets one retry with the refusal", async () => {
  const repo = makeRepo({ 'names.py': flawed });
  repo.write({ 'names.py': safe });
  const model = await scriptedModel(({ index }) => ({
    ...{ id: 'no-dots', invariant: 'Dots are refused.', reason: 'Files leak.', testPath: 'tests/test_dots.py' },
    test: index === 0 ? unittest('names', 'assertTrue(safe("a"))') : unittest('names'),
  }));
  expect(await sayso(['protect', '--model', 'scripted'], { cwd: repo.dir, env: model.env })).toMatchObject({
    status: 0,
  });
  expect(model.requests[1].user).toContain('passes on the code before the fix too');
  expect(readFileSync(join(repo.dir, 'tests/test_dots.py'), 'utf8')).toBe(unittest('names'));
});

test('run bare in a terminal, protect proposes the symbol, the test and the command', () => {
  const repo = makeRepo({ 'names.py': flawed });
  repo.write({ 'names.py': safe, 'tests/test_names.py': unittest('names') });
  const inTerminal = 'import pty, sys; pty.spawn(sys.argv[1:])';
  const input = '\n\n\nDots are refused.\nFiles leak.\n\n';
  const screen = execFileSync('python3', ['-c', inTerminal, 'node', cli, 'protect'], {
    cwd: repo.dir,
    input,
    encoding: 'utf8',
  });
  expect(screen).toMatch(
    /\[names.py::safe\][^]*\[tests\/test_names.py\][^]*\[python3 -m unittest tests\/test_names.py\]/,
  );
  expect(readFileSync(join(repo.dir, '.sayso/invariants/safe.yml'), 'utf8')).toContain('Files leak.');
});
