// Each folder of fixtures/ is what a release let users store. Its files are never edited.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { policyToApply } from '../../src/checks/policy.js';
import { Report } from '../../src/report/schema.js';

const fixtures = new URL('fixtures/', import.meta.url);

describe.each(readdirSync(fixtures))('stored with %s', (version) => {
  const read = (name: string) => readFileSync(new URL(`${version}/${name}`, fixtures), 'utf8');

  test.each([
    ['config.yml', (policy) => policy.config],
    ['contract.yml', (policy) => policy.contract.value],
    ['invariants/webhook-signature.yml', (policy) => policy.notes[0].value],
  ])('%s opens whole', (name, valueIn) => {
    const policy = policyToApply([{ path: `.sayso/${name}`, text: read(name) }]);
    expect(valueIn(policy)).toMatchObject(parse(read(name)));
  });

  test('report.json opens whole', () => {
    const stored = JSON.parse(read('report.json'));
    expect(Report.parse(stored)).toMatchObject(stored);
  });
});
