import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { plannedFiles } from '../../../src/setup/init.js';
import { STACKS } from '../../../src/setup/stacks.js';
import { root } from '../../support/cli.js';
import { makeRepo } from '../../support/repo.js';
import { toolsDir } from '../../support/tools.js';

const FOLDER = '.github/workflows';
const read = (path: string) => readFileSync(root + path, 'utf8');
const install = STACKS.flatMap((stack) => stack.install({ read: () => undefined, workflows: '' }));
const full = (hardened: boolean) =>
  plannedFiles({ languages: [], install, agents: [] }, { hardened, model: 'a-model' });
const inManual = [...read('docs/github.md').matchAll(/```yaml\n(name:[^]*?)```/g)];

test("zizmor finds nothing in this repository's CI", () => {
  const zizmor = spawnSync(`${toolsDir}/bin/zizmor`, ['--offline', `${root}${FOLDER}/ci.yml`], { encoding: 'utf8' });
  expect(zizmor).toMatchObject({ status: 0 });
});

describe.each([
  ['the default', plannedFiles({ languages: [], install: [], agents: [] }, {})],
  ['the default with every stack and a model', full(false)],
  ['the hardened pair', full(true)],
  ["the manual's", Object.fromEntries(inManual.map(([, text], index) => [`${FOLDER}/${index}.yml`, text]))],
  [
    "this repository's",
    Object.fromEntries(readdirSync(root + FOLDER).map((name) => [`${FOLDER}/${name}`, read(`${FOLDER}/${name}`)])),
  ],
])('%s', (_, files) => {
  const run = (tool: string, ...args: string[]) =>
    spawnSync(tool, args, {
      cwd: makeRepo(files).dir,
      encoding: 'utf8',
      env: { PATH: `${toolsDir}/bin:${process.env.PATH}` },
    });

  test('passes actionlint', () => {
    expect(run('actionlint')).toMatchObject({ status: 0, stdout: '' });
  });

  test('passes zizmor, but for pinning', () => {
    const findings = JSON.parse(run('zizmor', '--offline', '--format', 'json', '.').stdout);
    expect([...new Set(findings.filter(({ ignored }) => !ignored).map(({ ident }) => ident))]).toEqual([
      'unpinned-uses',
    ]);
  });
});
