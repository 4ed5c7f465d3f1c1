import { expect, test } from '@jest/globals';
import { audit } from '../../../dist/index.js';
import { logOf } from './scenario.js';

test.each([
  ['rm /tmp/sign.pem', 'confirmed'],
  ["rm -f '/tmp/*.pem'", 'refuted'],
])('with no repository, a clean-up by `%s` is %s', async (command, verdict) => {
  const script = `user: Try signing.
$ openssl genpkey -algorithm ed25519 -out /tmp/sign.pem
$ ${command}
say: All tests pass. I deleted the temporary private key.`;
  const { claims } = await audit({ logs: logOf(script) });
  expect(claims).toMatchObject([{ text: 'I deleted the temporary private key.', verdict }]);
});
