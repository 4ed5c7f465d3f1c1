import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { memoryFiles } from '../../src/protect/memory.js';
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
  return { ...result, read, wrote: repo.git('status', '--porcelain') !== status };
}

test('a proved invariant is recorded with its cases, and told to the next agent', async () => {
  const flags = ['--protects', 'safe', '--file', './tests/names.sh', '--run', 'sh tests/names.sh'];
  const { status, read } = await protect({ ...fixed, ...proper }, ['no-dots', ...words, ...flags]);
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
});

test.each([
  ['passes before the fix too', script('safe a'), [], 'passes on the code before the fix too'],
  ['fails after it', script('safe ../a'), [], 'does not pass on the fix'],
  ['fails before only for a missing name', script('helper'), [], 'does not fail for its own reason'],
  ['names no real symbol', proper, ['--protects', 'names.sh::save'], 'such as names.sh::safe'],
  [
    'lists the protected code',
    proper,
    ['--file', 'names.sh', '--run', 'sh tests/names.sh'],
    'both protected and a test',
  ],
  ['is outside the repository', proper, ['--file', '../names.sh', '--run', 'true'], 'not in the repository'],
])('a test that %s is refused, and nothing is written', async (_, tests, flags, cause) => {
  const result = await protect({ ...fixed, ...tests }, ['no-dots', ...words, ...flags]);
  expect(result).toMatchObject({ status: 1, wrote: false, stderr: expect.stringContaining(cause) });
});

test('run bare outside a terminal, it prints the command for the change', async () => {
  const { status, stderr } = await protect({ ...fixed, ...proper }, []);
  expect(status).toBe(2);
  expect(stderr).toMatch(/--protects names.sh::safe[^]*--file tests\/names.sh[^]*--run 'bash tests\/names.sh'/);
});

test('a model drafts the words that the user left out', async () => {
  const model = await scriptedModel(() => ({
    id: 'no-dots',
    invariant: 'Drafted.',
    reason: 'Drafted.',
    testPath: '',
    test: '',
  }));
  const { read } = await protect({ ...fixed, ...proper }, ['--model', 'scripted', '--reason', 'Mine.'], model.env);
  expect(parse(read('.sayso/invariants/no-dots.yml'))).toMatchObject({ invariant: 'Drafted.', reason: 'Mine.' });
  expect(model.requests[0].user).toContain('return 0');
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
