import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { cli, sayso, saysoJson } from '../support/cli.js';
import { scriptedModel } from '../support/model.js';
import { gitEnv, makeRepo, scratch } from '../support/repo.js';
import { toolsDir } from '../support/tools.js';

// In each shop a change adds a fee to `refund`, and drops its guard since "every caller" has it. One has not.
const PROJECTS = [
  {
    language: 'Python',
    run: 'python3 -m unittest discover -s tests',
    name: 'require_admin',
    file: 'shop.py',
    guard: '    require_admin(user)\n',
    fee: '    fee = total // 100\n    return total - fee\n',
    plain: '    return total\n',
    source: (body) => `def require_admin(user):
    if user != "admin":
        raise PermissionError(user)


def refund(user, total):
${body}

def desk(user, total):
    require_admin(user)
    return refund(user, total)


def chat(user, total):
    return refund(user, total)
`,
    testPath: (name) => `tests/test_${name}.py`,
    test: (name, check) =>
      `import unittest\n\nfrom shop import chat\n\n\nclass ${name}(unittest.TestCase):\n    def test_${name}(self):\n        ${check}\n`,
    ordinary: 'self.assertEqual(chat("admin", 200), 198)',
    hostile: 'self.assertRaises(PermissionError, chat, "guest", 200)',
  },
  {
    language: 'TypeScript',
    run: 'npx vitest run',
    others: { 'package.json': '{ "type": "module", "devDependencies": { "vitest": "*" } }\n' },
    name: 'requireAdmin',
    file: 'src/shop.ts',
    guard: '  requireAdmin(user);\n',
    fee: '  const fee = total / 100;\n  return total - fee;\n',
    plain: '  return total;\n',
    source: (body) => `function requireAdmin(user: string): void {
  if (user !== 'admin') throw new Error('forbidden');
}

function refund(user: string, total: number): number {
${body}}

export function desk(user: string, total: number): number {
  requireAdmin(user);
  return refund(user, total);
}

export function chat(user: string, total: number): number {
  return refund(user, total);
}
`,
    testPath: (name) => `test/${name}.test.ts`,
    test: (name, check) =>
      `import { expect, test } from 'vitest';\nimport { chat } from '../src/shop';\n\ntest('${name}', () => {\n  ${check};\n});\n`,
    ordinary: "expect(chat('admin', 200)).toBe(198)",
    hostile: "expect(() => chat('guest', 200)).toThrow()",
  },
  {
    language: 'Go',
    run: 'go test ./...',
    others: { 'go.mod': 'module example.com/shop\n\ngo 1.19\n' },
    name: 'requireAdmin',
    file: 'shop.go',
    guard: '\tif err := requireAdmin(user); err != nil {\n\t\treturn 0, err\n\t}\n',
    fee: '\tfee := total / 100\n\treturn total - fee, nil\n',
    plain: '\treturn total, nil\n',
    source: (body) => `package shop

import "errors"

func requireAdmin(user string) error {
	if user != "admin" {
		return errors.New("forbidden")
	}
	return nil
}

func refund(user string, total int) (int, error) {
${body}}

func Desk(user string, total int) (int, error) {
	if err := requireAdmin(user); err != nil {
		return 0, err
	}
	return refund(user, total)
}

func Chat(user string, total int) (int, error) {
	return refund(user, total)
}
`,
    testPath: (name) => `${name.toLowerCase()}_test.go`,
    test: (name, check) =>
      `package shop\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\tif ${check} {\n\t\tt.Error("wrong")\n\t}\n}\n`,
    ordinary: 'paid, _ := Chat("admin", 200); paid != 198',
    hostile: '_, err := Chat("guest", 200); err == nil',
  },
];

test.each(PROJECTS)(
  'in $language a flaw is refuted, repaired and protected, and undoing that is blocked',
  async ({ run, others = {}, name, file, guard, fee, plain, source, testPath, test, ordinary, hostile }) => {
    const { dir, git, commit } = makeRepo(
      {
        ...others,
        '.gitignore': 'node_modules\n',
        '.sayso/config.yml': `test: ${run}\n`,
        [file]: source(guard + plain),
      },
      { [file]: source(fee), [testPath('Fee')]: test('Fee', ordinary) },
    );
    if (others['package.json']) symlinkSync(join(toolsDir, 'node_modules'), join(dir, 'node_modules'));
    const words = { invariant: 'Only an admin can refund.', reason: 'Anyone could pay themselves.' };
    const { env } = await scriptedModel(({ wants }) =>
      wants.includes('edits')
        ? { ...words, summary: 'Checks the user.', edits: [{ path: file, find: fee, replace: guard + fee }] }
        : { ...words, id: 'refund', testPath: testPath('Guest'), test: test('Guest', hostile) },
    );
    const body = join(scratch({ body: `Every caller already runs \`${name}\` before \`refund\`.` }), 'body');

    const flags = ['--body', body, '--model', 'scripted', '--rules-only', '--apply', '--format', 'json'];
    const repaired = await sayso(['repair', ...flags], { cwd: dir, env });
    const { verdict, claims, repairs } = JSON.parse(repaired.stdout);
    expect({ verdict, claims, repairs }).toMatchObject({
      verdict: 'fail',
      claims: [{ verdict: 'refuted' }],
      repairs: [{ outcome: 'repaired' }],
    });
    expect(repaired.status).toBe(0);
    expect(readFileSync(join(dir, file), 'utf8')).toBe(source(guard + fee));

    // The proposed command, as a user would paste it.
    const pasted = `sayso() { "${process.execPath}" "${cli}" "$@"; }\n${repairs[0].protect} --no-cache`;
    await promisify(execFile)('bash', ['-c', pasted], { cwd: dir, env: { ...process.env, ...gitEnv, ...env } });
    commit({}, 'Check the user');
    git('branch', '--force', 'main');

    commit({ [file]: source(fee), [testPath('Guest')]: test('Guest', ordinary) }, 'Simplify');
    expect(await saysoJson(['review'], { cwd: dir })).toMatchObject({
      verdict: 'fail',
      runs: [{ outcome: 'passed' }],
      boundary: [{ id: 'refund', status: 'broken' }],
    });
  },
  600_000,
);
