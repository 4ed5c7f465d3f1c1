import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { root } from '../support/cli.js';
import { makeRepo, scratch, writeFiles } from '../support/repo.js';
import { toolsDir } from '../support/tools.js';

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function tarball() {
  const folder = scratch();
  return `${folder}/${run(root, 'npm', 'pack', '--pack-destination', folder).trim()}`;
}

function install(source: string) {
  const project = scratch({ 'package.json': '{ "type": "module" }' });
  run(project, 'npm', 'install', '--offline', '--no-audit', '--cache', scratch(), source);
  return project;
}

const change = () =>
  makeRepo({ 'pay.py': 'def pay():\n    return 1\n' }, { 'pay.py': 'def pay():\n    return 2\n' }).dir;

describe.each([
  ['the tarball', tarball],
  ['a git URL', () => `git+file://${root}`],
])('installed from %s', (_, source) => {
  test('sayso comes alone, and reviews a change on this Node and on Node 24', () => {
    const project = install(source());
    expect(readdirSync(`${project}/node_modules`).filter((name) => !name.startsWith('.'))).toEqual(['sayso']);
    expect(run(project, `${toolsDir}/node24/bin/node`, '--version')).toMatch(/^v24\./);
    for (const bin of [dirname(process.execPath), `${toolsDir}/node24/bin`]) {
      const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
      const { stdout } = spawnSync(`${project}/node_modules/.bin/sayso`, ['review', '--format', 'json'], {
        cwd: change(),
        env,
        encoding: 'utf8',
      });
      expect(JSON.parse(stdout)).toMatchObject({ verdict: 'pass', symbols: [{ name: 'pay', change: 'modified' }] });
    }
  });
});

test('the package exports review() and types that stand alone', () => {
  const project = install(tarball());
  writeFiles(project, {
    'use.ts': `import { review, type Report } from 'sayso';
      const report: Report = await review({ repo: ${JSON.stringify(change())} });
      const verdict: 'pass' | 'fail' | 'incomplete' = report.verdict;
      // @ts-expect-error: a finding has no such field, unless the types have decayed to any
      report.findings[0]?.nonsense;
      console.log(verdict, report.symbols[0].name);`,
  });
  run(project, `${root}node_modules/.bin/tsc`, '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts');
  expect(run(project, 'node', 'use.js')).toBe('pass pay\n');
});
