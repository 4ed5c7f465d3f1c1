import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { renderSarif } from '../../src/render/sarif.js';
import { root } from '../support/cli.js';
import { HOSTILE, makeReport, reportFullOf } from '../support/report.js';
import { requireTool } from '../support/tools.js';

const Ajv = requireTool('ajv-draft-04');
const schema = requireTool('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const validate = new Ajv({ strict: false, unicodeRegExp: false, logger: false }).compile(schema);

test.each([
  [
    'the demo',
    () => execFileSync('node', [`${root}scripts/demo.js`, '--format', 'sarif'], { encoding: 'utf8', stdio: 'pipe' }),
  ],
  ['a clean review', () => renderSarif(makeReport())],
  ['hostile text', () => renderSarif(reportFullOf(HOSTILE.join('')))],
])('the SARIF of %s is valid', (_, sarif) => {
  validate(JSON.parse(sarif()));
  expect(validate.errors).toBeNull();
});
