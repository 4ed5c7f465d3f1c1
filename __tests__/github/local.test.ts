import { afterEach, expect, test } from '@jest/globals';
import { Repository } from '../../src/git/repository.js';
import { githubOf } from '../../src/github/local.js';
import { sayso } from '../support/cli.js';
import { makeHub, TOKENS } from '../support/github/hub.js';
import { FALSE_CLAIM, HONEST, SHOP } from '../support/github/shop.js';
import { makeRepo, scratch } from '../support/repo.js';

const { env } = process;
afterEach(() => void (process.env = env));

test.each([
  ['https://github.com/octo/shop.js.git', 'https://api.github.com', 'shop.js', 'cloud'],
  ['git@github.com:octo/shop', 'https://api.github.com', 'shop', 'cloud'],
  ['ssh://git@ssh.github.com:443/octo/shop.git', 'https://api.github.com', 'shop', 'cloud'],
  ['https://me@git.example.com:8443/octo/shop/', 'https://git.example.com:8443/api/v3', 'shop', 'server'],
])('the remote %s', async (url, apiUrl, repo, token) => {
  process.env = { PATH: env.PATH, GH_TOKEN: 'cloud', GH_HOST: 'git.example.com:8443', GH_ENTERPRISE_TOKEN: 'server' };
  const { dir, git } = makeRepo({});
  git('remote', 'add', 'origin', url);
  expect((await githubOf(await Repository.open(dir))).github).toMatchObject({ apiUrl, owner: 'octo', repo, token });
});

test('review --pr fetches and reviews a pull request, and changes nothing here or there', async () => {
  const hub = await makeHub(SHOP);
  const clone = scratch();
  hub.git('clone', '--quiet', '--no-local', '.', clone);
  hub.git('-C', clone, 'remote', 'set-url', 'origin', `${hub.state.url}/octo/shop.git`);
  hub.git('-C', clone, 'config', 'http.extraheader', `Authorization: basic ${btoa(`x-access-token:${TOKENS.read}`)}`);
  hub.openPull(HONEST, { body: FALSE_CLAIM, fork: true });
  const refs = hub.git('-C', clone, 'show-ref', '--head');
  const options = { cwd: clone, env: { GH_HOST: new URL(hub.state.url).host, GH_ENTERPRISE_TOKEN: TOKENS.write } };

  expect(await sayso(['review', '--pr', '1'], options)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('scope-exceeded'),
  });
  expect(await sayso(['review', '--pr', '2'], options)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('404'),
  });
  expect(hub.git('-C', clone, 'show-ref', '--head')).toBe(refs);
  expect(hub.requests.filter(({ line }) => !line.startsWith('GET'))).toEqual([]);
});
