import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import { parse } from 'yaml';
import { policyToApply } from '../src/checks/policy.js';
import { Config } from '../src/policy/config.js';
import { Contract } from '../src/policy/contract.js';
import { defaultWorkflow, PLACEHOLDER } from '../src/setup/workflows.js';
import { cli, root, sayso } from './support/cli.js';
import { makeRepo } from './support/repo.js';

const pages = ['README.md', 'SECURITY.md', ...readdirSync(`${root}docs`).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (path: string) => readFileSync(root + path, 'utf8');
const fences = (page: string, language: string) =>
  new MarkdownIt()
    .parse(read(page), {})
    .flatMap(({ type, info, content }) => (type === 'fence' && info === language ? [content] : []));

/** The policy file that an example is a part of, going by its keys. */
function policyPath(yaml: string) {
  const keys = Object.keys(parse(yaml) ?? {});
  if (keys.includes('invariant')) return '.sayso/invariants/example.yml';
  if (keys.every((key) => key in Contract.shape)) return '.sayso/contract.yml';
  // A workflow's job may be called `test`, as a key of the config is.
  return keys.every((key) => key in Config.shape) && typeof parse(yaml).test !== 'object'
    ? '.sayso/config.yml'
    : undefined;
}

const helps = new Map<string, Promise<string>>();
const helpOf = (command: string) =>
  helps.get(command) ??
  helps
    .set(
      command,
      sayso([command, '--help']).then(({ stdout }) => stdout),
    )
    .get(command);

describe.each(pages)('%s', (page) => {
  test('links only to files that exist', () => {
    const targets = [...read(page).matchAll(/\]\(([\w./-]+)(?:#[\w-]+)?\)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
  });

  test('shows only policy that loads, and commands and flags that exist', async () => {
    for (const text of fences(page, 'yaml')) {
      const path = policyPath(text);
      if (path) expect(() => policyToApply([{ path, text }])).not.toThrow();
    }
    const commands = fences(page, 'sh')
      .join('')
      .replaceAll('\\\n', '')
      .matchAll(/^sayso (\w+)([^#\n]*)/gm);
    for (const [, command, rest] of commands) {
      const flags = rest.replace(/'[^']*'|"[^"]*"/g, '').match(/(?<= )--[\w-]+/g) ?? [];
      for (const word of [`sayso ${command}`, ...flags]) expect(await helpOf(command)).toContain(word);
    }
  });
});

test("the README's workflow is the one that init writes", () => {
  expect(parse(fences('README.md', 'yaml')[0])).toEqual(parse(defaultWorkflow({ action: PLACEHOLDER, install: [] })));
});

test('the command for other CI systems reviews a change', () => {
  const repo = makeRepo({ 'pay.py': 'LIMIT = 1\n' }, { 'pay.py': 'LIMIT = 2\n' });
  repo.git('update-ref', 'refs/remotes/origin/main', 'main');
  repo.write({ 'description.md': 'Docs only.' });
  const example = fences('docs/cli.md', 'sh').find((text) => text.includes('origin/main'));
  const script = `sayso() { node "${cli}" "$@"; }\n${example}echo $?; cat sayso.md`;
  expect(execFileSync('sh', ['-c', script], { cwd: repo.dir, encoding: 'utf8' })).toMatch(/^1\n### ❌[^]*Docs only/);
});
