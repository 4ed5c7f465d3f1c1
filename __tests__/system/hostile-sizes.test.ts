// Small inputs that stand for huge ones. Each must end, in a small heap, with a refusal or with its removed guard found.
import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { sessionLog } from '../../bench/cases/session.js';
import { sayso } from '../support/cli.js';
import { makeRepo, scratch, type Files } from '../support/repo.js';

const BASE = { 'pay.py': 'def pay(user):\n    if not user.admin:\n        raise PermissionError()\n    return 1\n' };
const HEAD = { 'pay.py': 'def pay(user):\n    return 1\n' };
const NOTE = '.sayso/invariants/new.yml';

const nested = (open: string, inner: string, close: string, depth = 50_000) =>
  open.repeat(depth) + inner + close.repeat(depth);

async function review(repo: string, given: Files = {}) {
  const folder = scratch(given);
  const flags = Object.keys(given).flatMap((flag) => [`--${flag}`, `${folder}/${flag}`]);
  const env = { NODE_OPTIONS: '--max-old-space-size=200' };
  const { stdout, stderr } = await sayso(['review', '--repo', repo, '--head', 'change', ...flags], { env });
  return stdout + stderr;
}

test.each<[string, Files, Files, string?]>([
  ['YAML nested without brackets', { [NOTE]: '- '.repeat(100_000) }, {}, 'nested more than 100 deep'],
  [
    'a mapping of many keys',
    { [NOTE]: Array.from({ length: 25_000 }, (_, n) => `k${n}: 1\n`).join('') },
    {},
    '1000 keys',
  ],
  [
    'a glob of many stars',
    { [NOTE]: `invariant: a\nreason: b\nrun: 'true'\nfiles: ${'a*'.repeat(20)}b`, ['a'.repeat(200)]: '' },
    {},
  ],
  ['a long description', {}, { body: 'Removes `pay`. '.repeat(1_000_000) }, 'the limit is 262,144'],
  ['nested Markdown', {}, { body: `${'>'.repeat(20_000)} a\n\n${'- '.repeat(10_000)}${'[a'.repeat(10_000)}` }],
  ['a glob in the description', { [`${'a'.repeat(60)}.py`]: '' }, { body: 'Only touches `+(a|aa)+(a|aa)*b`.' }],
  ['nested code', { 'deep.js': `function deep() { return ${nested('(', '1', ')')}; }\n` }, {}],
  [
    'nested manifests',
    { 'package.json': nested('{"a":', '1', '}'), 'pom.xml': nested('<a>', '', '</a>') },
    { body: 'No new dependencies.' },
  ],
  ['nested substitutions', {}, { log: sessionLog(`$ echo ${nested('$(', 'x', ')', 5000)}`) }],
  ['a variable that doubles', {}, { log: sessionLog(`$ a=xx;${'a=$a$a;'.repeat(60)} echo $a ${'{1..9}'.repeat(9)}`) }],
])('%s', async (_, files, given, refusal = '') => {
  const output = await review(makeRepo(BASE, { ...HEAD, ...files }).dir, given);
  for (const part of ['guard-removed', refusal]) expect(output).toContain(part);
});

test('a few trees that name one another ten million times', async () => {
  const { dir, git } = makeRepo(BASE);
  let entry = `100644 blob ${git('rev-parse', 'main:pay.py')}`;
  for (let level = 0; level < 7; level++) {
    const input = [...'0123456789'].map((name) => `${entry}\t${name}\n`).join('');
    entry = `040000 tree ${execFileSync('git', ['mktree'], { cwd: dir, input }).toString().trim()}`;
  }
  git('branch', 'change', git('commit-tree', '-p', 'main', '-m', 'Swell', entry.split(' ')[2]));
  expect(await review(dir)).toContain('adds over 500000 files');
});
