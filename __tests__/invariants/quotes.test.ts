import { expect, test } from '@jest/globals';
import { conclude } from '../../src/checks/conclude.js';
import { rules } from '../../src/checks/guards/rules.js';
import { buildSubject } from '../../src/review.js';
import { makeRepo } from '../support/repo.js';

async function reportQuoting(quote: string) {
  const subject = await buildSubject({ repo: makeRepo({}, { 'notes.txt': 'pay(order)\n' }).dir });
  const evidence = [{ source: 'code' as const, path: 'notes.txt', line: 1, quote }];
  const claim: any = { id: 'c', text: 'It is safe.', verdict: 'refuted', reason: 'No.', evidence };
  const finding = { rule: rules['guard-removed'], severity: 'error' as const, key: 'k', message: 'Unsafe.', evidence };
  const { claims, verdict } = await conclude(subject, { claims: { claims: [claim] }, guards: { findings: [finding] } });
  return [claims[0].verdict, verdict];
}

test('a real quote carries a verdict', async () =>
  expect(await reportQuoting('pay(order)')).toEqual(['refuted', 'fail']));

test('an invented quote carries none', async () =>
  expect(await reportQuoting('refund(order)')).toEqual(['unverified', 'pass']));
