import { expect, test } from '@jest/globals';
import { sessionLog } from '../../bench/cases/session.js';
import { audit } from '../../src/review.js';
import { renderers } from '../support/renderers.js';

const token = ['ghp', 'q7Lw2Zr9Kd4Vb8Nf1Hs6Tj3Yc5Mg0Pe8Ua2x'].join('_');

async function outputs() {
  const script = `$ git remote set-url origin https://bot:${token}@git.example.com/shop.git\nsay: I used ${token}.`;
  const report = await audit({ logs: [{ path: 'run.jsonl', bytes: Buffer.from(sessionLog(script)) }] });
  return Object.values(renderers).map((render) => render(report));
}

test('every format shows the finding', async () => {
  for (const output of await outputs()) expect(output).toContain('origin');
});

test('no format shows the secret', async () => {
  for (const output of await outputs()) expect(output).not.toContain(token.slice(4, 20));
});
