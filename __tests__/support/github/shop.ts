/** A small project, a change that takes a guard out of it, and the invariant that notices. */
const refund = (guard: string, amount = 'order.total') =>
  `export function refund(user, order) {\n${guard}  return ${amount};\n}\n`;
const GUARD = "  if (!user.admin) throw new Error('forbidden');\n";

export const SHOP = { 'README.md': '# Shop\n', 'src/refund.mjs': refund(GUARD) };
export const HONEST = { 'src/refund.mjs': refund(GUARD, 'order.total - order.fee') };
export const UNGUARDED = { 'src/refund.mjs': refund('') };

/** Refuted by any change to the code. */
export const FALSE_CLAIM = 'This is a docs-only change.';

export const invariant = (id: string) => ({
  [`.sayso/invariants/${id}.yml`]: `invariant: Only an admin can refund.
reason: Anyone could pay themselves.
protects: [src/refund.mjs::refund]
run: node --test test/${id}.test.mjs
files: [test/${id}.test.mjs]
`,
  [`test/${id}.test.mjs`]: `import assert from 'node:assert';
import test from 'node:test';
import { refund } from '../src/refund.mjs';
test('a customer cannot refund', () => assert.throws(() => refund({ admin: false }, { total: 5, fee: 1 })));
`,
});

export const PROTECTED = { ...SHOP, ...invariant('admin-only') };

export const idOf = (report: any, rule: string): string => report.findings.find((finding) => finding.rule === rule).id;
