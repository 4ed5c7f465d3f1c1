import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { readFix } from '../../src/protect/fix.js';
import { memoryFiles } from '../../src/protect/memory.js';
import { proveWish } from '../../src/protect/protect.js';
import { review } from '../../src/review.js';
import { sayso } from '../support/cli.js';
import { scriptedModel } from '../support/model.js';
import { makeRepo, scratch } from '../support/repo.js';

const flawed = { 'names.sh': 'safe() {\n  return 0\n}\n' };
const fixed = { 'names.sh': 'safe() {\n  case $1 in *..*) return 1 ;; esac\n}\nhelper() { :; }\n' };
const script = (body: string) => ({ 'tests/names.sh': `set -e\n. ./names.sh\n${body}\n` });
const proper = script(
  'safe a && echo "ok 1 - a name"\nif safe ../a; then echo "not ok 2 - dots"; else echo "ok 2 - dots"; fi',
);
const words = ['--invariant', 'A name never leaves its folder.', '--reason', 'Any file could be read.'];

async function protect(change, args, env = {}) {
  const repo = makeRepo({ ...flawed, 'CLAUDE.md': '# Rules\n' });
  repo.write(change);
  const status = repo.git('status', '--porcelain');
  const result = await sayso(['protect', ...args], { cwd: repo.dir, env });
  const read = (path: string) => readFileSync(join(repo.dir, path), 'utf8');
  return { ...result, repo, read, wrote: repo.git('status', '--porcelain') !== status };
}

test('a proved invariant is recorded with its cases, and told to the next agent, also after an edit', async () => {
  const flags = ['--protects', 'safe', '--file', './tests/names.sh', '--run', 'sh tests/names.sh'];
  const { status, read, repo } = await protect({ ...fixed, ...proper }, ['no-dots', ...words, ...flags]);
  expect(status).toBe(0);
  expect(parse(read('.sayso/invariants/no-dots.yml'))).toEqual({
    version: 1,
    invariant: 'A name never leaves its folder.',
    reason: 'Any file could be read.',
    protects: ['names.sh::safe'],
    run: 'sh tests/names.sh',
    files: ['tests/names.sh'],
    cases: ['a name', 'dots', 'tests/names.sh runs to its end'],
    timeout: 120,
  });
  expect(read('CLAUDE.md')).toMatch(
    /^# Rules\n\n<!-- sayso:start -->[^]*no-dots[^]*Any file[^]*names.sh::safe[^]*Before you finish/,
  );

  const path = '.sayso/invariants/no-dots.yml';
  repo.write({ [path]: read(path).replace('Any file', 'A secret') });
  expect(await sayso(['protect', '--refresh'], { cwd: repo.dir })).toMatchObject({ stdout: 'Wrote CLAUDE.md.\n' });
  expect(read('CLAUDE.md').match(/Why: .*/g)).toEqual(['Why: A secret could be read.']);
});

test('a test that passes before the fix too is refused, and nothing is written', async () => {
  expect(await protect({ ...fixed, ...script('safe a') }, ['no-dots', ...words])).toMatchObject({
    status: 1,
    wrote: false,
    stderr: expect.stringContaining('passes on the code before the fix too'),
  });
});

describe('in one working tree', () => {
  const repo = makeRepo(flawed);
  const wish = {
    id: 'a',
    invariant: 'I',
    reason: 'R',
    protects: [],
    files: ['tests/names.sh'],
    run: 'sh tests/names.sh',
  };
  const prove = async (tests, more) => {
    repo.write({ ...fixed, ...tests });
    return proveWish({ ...wish, ...more }, await readFix(repo.dir), () => {});
  };

  test.each([
    ['fails after the fix', script('safe ../a'), {}, 'does not pass on the fix'],
    ['fails before only for a missing name', script('helper'), {}, 'does not fail for its own reason'],
    ['names no real symbol', proper, { protects: ['names.sh::save'] }, 'names no symbol'],
    ['lists the protected code', proper, { protects: ['safe'], files: ['names.sh'] }, 'both protected and a test'],
    ['is outside the repository', proper, { files: ['../names.sh'] }, 'not in the repository'],
  ])('a test that %s is refused', (_, tests, more, cause) => expect(prove(tests, more)).rejects.toThrow(cause));
});

test('run bare outside a terminal, it prints the command for the change', async () => {
  const { status, stderr } = await protect({ ...fixed, ...proper }, []);
  expect(status).toBe(2);
  expect(stderr).toMatch(/--protects names.sh::safe[^]*--file tests\/names.sh[^]*--run 'bash tests\/names.sh'/);
});

test('a model drafts the words that the user left out, from the finding that the fix answers', async () => {
  const model = await scriptedModel(() => ({
    id: 'no-dots',
    invariant: 'Drafted.',
    reason: 'Drafted.',
    testPath: '',
    test: '',
  }));
  const { dir } = makeRepo(
    { 'app.py': 'def read(name):\n    if ".." in name:\n        raise ValueError(name)\n    return open(name)\n' },
    { 'app.py': 'def read(name):\n    return open(name)\n' },
  );
  const earlier = await review({ repo: dir, only: ['guards'] });
  const [finding] = earlier.findings;
  const report = join(scratch({ 'report.json': JSON.stringify(earlier) }), 'report.json');
  const flags = (id: string) => [
    '--model',
    'scripted',
    '--reason',
    'Mine.',
    '--protects',
    'safe',
    '--report',
    report,
    '--finding',
    id,
  ];
  expect(await protect(fixed, flags('none'), model.env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has no finding none'),
  });
  const { read } = await protect({ ...fixed, ...proper }, flags(finding.id), model.env);
  expect(parse(read('.sayso/invariants/no-dots.yml'))).toMatchObject({ invariant: 'Drafted.', reason: 'Mine.' });
  expect(model.requests[0].user).toContain('return 0');
  expect(model.requests[0].user).toContain(finding.message);
});

test('the section is replaced in place, and every other byte is kept', () => {
  const notes: any = [{ id: 'a', value: { invariant: 'Né <!-- sayso:end -->', reason: 'R', protects: [], run: 'x' } }];
  const around = (section: string) => Buffer.from(`\xe9\r\n${section}\r\nAfter.`, 'latin1');
  const refreshed = (content) => memoryFiles(scratch({ 'AGENTS.md': content, 'CLAUDE.md': '@AGENTS.md' }), notes);
  const files = refreshed(around('<!-- sayso:start -->old<!-- sayso:end -->'));
  const content = files.get('AGENTS.md');
  expect([...files.keys()]).toEqual(['AGENTS.md']);
  expect(content.toString('latin1')).toMatch(/^\xe9\r\n<!-- sayso:start -->\r\n[^]*<!-- sayso:end -->\r\nAfter\.$/);
  expect(content.toString()).toContain('Né');
  expect(refreshed(content).get('AGENTS.md')).toEqual(content);
  expect(() => refreshed(around('<!-- sayso:start -->'))).toThrow('not one pair');
});
