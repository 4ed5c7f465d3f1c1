import { expect, test } from '@jest/globals';
import { review } from '../../src/review.js';
import { makeRepo } from '../support/repo.js';

const reportOnly = { '.sayso/config.yml': 'enforce: false\n' };

test('a config on the base branch applies', async () => {
  expect(await review({ repo: makeRepo(reportOnly, { 'a.txt': 'a' }).dir })).toMatchObject({ enforced: false });
});

test('a config that the change brings does not', async () => {
  expect(await review({ repo: makeRepo({ 'a.txt': 'a' }, reportOnly).dir })).toMatchObject({ enforced: true });
});

test('a config that reached the base branch after the change began applies', async () => {
  const repo = makeRepo({ ...reportOnly, 'a.txt': 'a' }, { 'a.txt': 'b' });
  repo.git('switch', '--quiet', 'main');
  repo.commit({ '.sayso/config.yml': 'enforce: true\n' });
  expect(await review({ repo: repo.dir, base: 'main', head: 'change' })).toMatchObject({ enforced: true });
});
