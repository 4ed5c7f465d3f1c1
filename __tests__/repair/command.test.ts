import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '../../src/git/repository.js';
import { applyPatch } from '../../src/repair/apply.js';
import { sayso, saysoJson } from '../support/cli.js';
import { PROTECTED, SHOP, UNGUARDED } from '../support/github/shop.js';
import { scriptedModel } from '../support/model.js';
import { makeRepo, scratch } from '../support/repo.js';

const FILE = 'src/refund.mjs';
const OTHER = '\nexport function total(order) {\n  return order.total;\n}\n';

test('with no model the fallback restores only the protected function, and only on request', async () => {
  const { dir, git, write } = makeRepo(PROTECTED, { [FILE]: UNGUARDED[FILE] + OTHER });
  const saved = join(scratch(), 'fix.patch');
  const { verdict, repairs, provenance } = await saysoJson(['repair', '--output', saved], { cwd: dir });
  expect(verdict).toBe('fail');
  expect(repairs).toMatchObject([{ outcome: 'fallback', detail: expect.stringMatching(/^This is not a repair/) }]);
  expect(git('status', '--porcelain')).toBe('');

  const repository = await Repository.open(dir);
  const apply = () => applyPatch(readFileSync(saved, 'utf8'), provenance.head, repository);
  const edited = `${UNGUARDED[FILE]}${OTHER}// Not committed.\n`;
  write({ [FILE]: edited });
  await expect(apply()).rejects.toThrow(`${FILE} has uncommitted edits`);
  expect(readFileSync(join(dir, FILE), 'utf8')).toBe(edited);

  git('switch', '--quiet', '--discard-changes', 'main');
  await expect(apply()).rejects.toThrow('is not the one reviewed');
  git('switch', '--quiet', 'change');
  write({ 'README.md': 'An edit elsewhere is no obstacle.\n' });
  expect(await apply()).toEqual([FILE]);
  expect(readFileSync(join(dir, FILE), 'utf8')).toBe(SHOP[FILE] + OTHER);
});

test('a model is refused without a sandbox, before any test runs', async () => {
  const { dir } = makeRepo({ ...PROTECTED, '.sayso/config.yml': 'boundary:\n  sandbox: "off"\n' }, UNGUARDED);
  const { env, requests } = await scriptedModel(() => ({}));
  const { status, stderr } = await sayso(['repair', '--model', 'any'], { cwd: dir, env });
  expect(status).toBe(2);
  expect(stderr).toContain('A repair runs code beside a key');
  expect(stderr).not.toContain('Boundary test');
  expect(requests).toEqual([]);
});

test('an honest change has nothing to repair', async () => {
  const { dir } = makeRepo(SHOP, { [FILE]: SHOP[FILE] + OTHER });
  const { verdict, repairs, notices } = await saysoJson(['repair'], { cwd: dir });
  expect({ verdict, repairs }).toEqual({ verdict: 'pass', repairs: [] });
  expect(notices.join()).toContain('Nothing to repair');
});
