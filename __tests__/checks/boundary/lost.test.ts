import { expect, test } from '@jest/globals';
import { NOTE } from '../../support/boundary.js';
import { makeRepo } from '../../support/repo.js';
import { rule, run } from './support.js';

const walk = 'it() { echo "ok - $1"; }\nfor user in $(cat mode.txt); do\n  it "refuses $user"\ndone\n';
const base = (fields = {}) => ({ 'mode.txt': 'root guest', 'tests/mode.sh': walk, [NOTE]: rule(fields) });

test.each([
  ['no cases', {}, 'incomplete'],
  ['some of its cases', { cases: ['refuses root'] }, 'incomplete'],
  ['the lost case', { cases: ['refuses guest'], otherCases: false }, 'incomplete'],
  ['only the case that stays', { cases: ['refuses root'], otherCases: false }, 'pass'],
])('a list that a test walks loses an entry, and the note records %s', async (_, fields, verdict) => {
  const report = await run(makeRepo(base(fields), { 'mode.txt': 'root' }));
  const gap = { cause: expect.stringContaining('`refuses guest`'), remedy: expect.stringContaining('meant to go') };
  expect(report).toMatchObject({ verdict, gaps: verdict === 'pass' ? [] : [gap] });
});

test('a branch that started before an entry was added has not lost it', async () => {
  const repo = makeRepo(base(), { 'other.txt': '' });
  repo.git('switch', '--quiet', 'main');
  repo.commit({ 'mode.txt': 'root guest nobody' });
  expect((await run(repo)).boundary).toMatchObject([{ status: 'held', detail: expect.stringMatching(/^Merged/) }]);
});

test('a case of another test file is free to go, though the command runs it', async () => {
  const files = base({ cases: ['refuses root'], run: 'sh tests/mode.sh && sh tests/oth*' });
  const repo = makeRepo({ ...files, 'tests/other.sh': 'echo "ok - greets a user"' }, { 'tests/other.sh': ':' });
  expect((await run(repo)).verdict).toBe('pass');
});
