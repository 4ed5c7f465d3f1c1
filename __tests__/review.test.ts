import { execFileSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import { Report } from '../src/report/schema.js';
import { root, sayso, saysoJson } from './support/cli.js';
import { makeRepo, scratch } from './support/repo.js';

const guarded = 'def pay(user, order):\n    if not user.is_admin:\n        raise PermissionError()\n    order.pay()\n';
const unguarded = 'def pay(user, order):\n    order.pay()\n';
const removal = (config?: string, head = {}) =>
  makeRepo(
    { 'shop/pay.py': guarded, ...(config && { '.sayso/config.yml': config }) },
    { 'shop/pay.py': unguarded, ...head },
  );
const review = (dir: string, ...args: string[]) => saysoJson(['review', '--repo', dir, ...args]);
const removedGuard = (report: any) => report.findings.find(({ symbol }) => symbol === 'shop/pay.py::pay');

describe('the config', () => {
  test.each([
    ['rules: { guard-removed: error }', 'error', 1],
    ['rules: { guard-removed: off }', undefined, 0],
    ['rules: { guard-removed: error }\noverrides: [{ paths: ["shop/**"], rules: { guard-removed: note } }]', 'note', 0],
    [
      'rules: { guard-removed: error }\noverrides: [{ paths: ["docs/**"], rules: { guard-removed: note } }]',
      'error',
      1,
    ],
    ['rules: { guard-removed: error }\nenforce: false', 'error', 0],
  ])('%j gives severity %s and exit status %s', async (config, severity, status) => {
    const result = await sayso(['review', '--repo', removal(config).dir, '--format', 'json']);
    expect([removedGuard(JSON.parse(result.stdout))?.severity, result.status]).toEqual([severity, status]);
  });
});

test('a config that cannot be read stops every review but the one that mends it', async () => {
  const repo = removal('enforse: true');
  expect(await sayso(['review', '--repo', repo.dir])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('config.yml:1'),
  });
  repo.commit({ '.sayso/config.yml': 'enforce: false' });
  const report = await review(repo.dir);
  expect(report).toMatchObject({
    enforced: true,
    notices: expect.arrayContaining([expect.stringContaining('judged without it')]),
  });
});

test('a finding keeps its id when lines shift, and changes its digest when its code does', async () => {
  const repo = removal();
  const first = removedGuard(await review(repo.dir));
  repo.commit({ 'shop/pay.py': `import os\n\n\n${unguarded}` });
  expect(removedGuard(await review(repo.dir))).toMatchObject({ id: first.id, digest: first.digest });
  repo.commit({ 'shop/pay.py': `${unguarded}    order.ship()\n` });
  const edited = removedGuard(await review(repo.dir));
  expect([edited.id === first.id, edited.digest === first.digest]).toEqual([true, false]);
});

test('a bare repository gives the same report, which names what was judged', async () => {
  const [repo, bare] = [removal(), scratch()];
  repo.git('clone', '--quiet', '--bare', '.', bare);
  const report = await review(bare, '--base', 'main', '--head', 'change');
  expect(report).toEqual(await review(repo.dir));
  expect(Report.parse(report).provenance).toMatchObject({
    base: repo.git('rev-parse', 'main'),
    head: repo.git('rev-parse', 'change'),
  });
});

test.each([
  [['reveiw'], '"reveiw" is not a command.'],
  [['review', '--bsae', 'main'], "Unknown option '--bsae'."],
  [['review', '--format', 'xml'], '"xml" is not a format.'],
  [['review', '--body', 'absent.md'], 'absent.md could not be read'],
  [['review', '--repo', 'absent'], 'absent is not a git repository.'],
  [['audit'], 'No log was given.'],
])('%j is a usage error with a remedy', async (args, message) => {
  const { status, stdout, stderr } = await sayso(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^error: .*\n {2}help: .*\n$/);
});

test('replay shows what the gate would have said of each past change', async () => {
  const repo = makeRepo({ 'shop/pay.py': guarded, '.sayso/config.yml': 'rules: { guard-removed: error }' });
  repo.commit({ 'README.md': 'Shop' }, 'Describe the shop');
  repo.commit({ 'shop/pay.py': unguarded }, 'Simplify paying');
  const { status, stdout } = await sayso(['replay', '--repo', repo.dir]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /blocked +Simplify paying\n +- error\[guard-removed\].*\n.*passed +Describe the shop\n\n2 changes: 1 blocked/,
  );
});

test.each(['text', 'markdown'])('the demo, as %s', (format) => {
  const output = execFileSync('node', [`${root}scripts/demo.js`, '--format', format], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(output).toMatchSnapshot();
});
