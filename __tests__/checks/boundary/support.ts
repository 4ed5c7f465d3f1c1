import { review } from '../../../src/review.js';
import { NOTE, note } from '../../support/boundary.js';

/** A line of a test that wants the word "strict" in a file. */
export const check = (file: string) =>
  `if grep -q strict ${file}; then echo "ok 1 - ${file}"; else echo "not ok 1 - ${file}"; fi\n`;

export const rule = (fields = {}) =>
  note({ protects: ['mode.txt'], run: 'sh tests/mode.sh', files: ['tests/mode.sh'], ...fields });

export const guarded = { 'mode.txt': 'strict', 'tests/mode.sh': check('mode.txt'), [NOTE]: rule() };

export const run = ({ dir }, options = {}) =>
  review({ repo: dir, base: 'main', head: 'change', only: ['boundary'], ...options });

export const raised = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
