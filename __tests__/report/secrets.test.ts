import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { keepSecret, mask } from '../../src/report/secrets.js';

const noise = (length: number) => 'q7Lw2Zr9Kd4Vb8Nf1Hs6Tj3Yc5Mg0Pe'.repeat(20).slice(0, length);

test.each([
  ['a GitHub token', 'token: §', `ghp_${noise(36)}`],
  ["a GitHub App's long token", 'x § y', `ghs_123456_${noise(200)}.${noise(200)}-_${noise(100)}`],
  ['an AWS key id', 'id=§', `AKIA${noise(16).toUpperCase()}`],
  ['an AWS secret', 'aws_secret_access_key = §', noise(40)],
  ['an API key', '"§"', `sk-proj-${noise(40)}`],
  ['a signed token', 'cookie §;', `eyJ${noise(20)}.eyJ${noise(30)}.${noise(30)}`],
  ['a password in a URL', 'postgres://app:§@db.example.com/app', noise(10)],
  ['a bearer header', "-H 'Authorization: Bearer §'", noise(24)],
  ['a variable', 'DB_PASSWORD=§ make', 'correcthorse'],
  ['a JSON field', '{"client_secret": "§"}', noise(12)],
  ['a field of JSON inside JSON', '{\\"apiKey\\":\\"§\\"}', noise(12)],
  ['an npmrc line', '//packages.example.com/:_authToken=§', noise(20)],
  ["a client's password flag", 'mysql -u root -p§ shop', noise(8)],
  ['a password in SQL', "CREATE USER a PASSWORD '§'", noise(8)],
  ['a password flag', 'deploy --password § --now', noise(14)],
])('masks %s', (_, around, secret) => {
  expect(mask(around.replace('§', secret))).toBe(around.replace('§', '[masked]'));
});

test('masks a private key and keeps the line numbers', () => {
  const marker = (edge: string) => `-----${edge} OPENSSH PRIVATE KEY-----`;
  expect(mask([marker('BEGIN'), noise(64), noise(64), marker('END')].join('\n')).split('\n')).toEqual([
    marker('BEGIN'),
    '[masked]',
    '',
    marker('END'),
  ]);
});

test.each([
  'if (apiKey == "") return;',
  'Authorization: Bearer <TOKEN>',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'password = request.form["password"]',
  'token = generate_token_v2(user)',
  'TOKEN=$(vault read x) && PASSWORD=${DB_PASSWORD}',
  'api_key: "your-api-key"',
  'secret: "JWT_SECRET"',
  'risk-assessment-for-the-2026-release',
  'Basic authentication is off',
])('leaves %s alone', (text) => expect(mask(text)).toBe(text));

test("masks the run's own token, also as checkout stores it", () => {
  keepSecret('an-odd-looking-value');
  const header = Buffer.from('x-access-token:an-odd-looking-value').toString('base64');
  expect(mask(`an-odd-looking-value ${header}`)).toBe('[masked] [masked]');
});

test('a token is masked wherever it stands, and masking twice changes nothing', () => {
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      const masked = mask(`${before} ghp_${noise(36)} ${after}`);
      expect(masked).not.toContain(noise(36));
      expect(mask(masked)).toBe(masked);
    }),
    { seed: 3 },
  );
});
