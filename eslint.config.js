import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const inputs = ['git', 'report', 'change', 'record', 'effects', 'policy', 'reviewer', 'sandbox'];
const outputs = ['render', 'github', 'repair', 'hooks', 'protect', 'setup', 'commands'];
const checks = ['claims', 'guards', 'obligations', 'contract', 'boundary'];
const mayImport = {
  support: [],
  git: [],
  report: [],
  change: ['git', 'report'],
  record: ['git', 'report'],
  effects: ['record', 'report'],
  policy: ['git', 'report'],
  reviewer: ['report'],
  sandbox: ['git', 'report'],
  checks: inputs,
  render: [...inputs, 'checks'],
  protect: [...inputs, 'checks', 'render'],
  repair: [...inputs, 'checks', 'render'],
  hooks: [...inputs, 'checks', 'render', 'protect', 'repair', 'github'],
  setup: [...inputs, 'checks', 'render', 'protect', 'repair', 'github', 'hooks'],
  github: [...inputs, 'checks', 'render', 'protect', 'repair'],
};

const folders = (names) => `^(\\.\\./)+(${names.join('|')})/`;
const onlyGitHub = { regex: '^@(actions|octokit)/', message: 'Only github/ and action.ts know GitHub.' };
const restrict = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });
const layer = (name) => ({
  regex: folders([...inputs, 'checks', ...outputs].filter((it) => it !== name && !mayImport[name].includes(it))),
  message: `${name}/ may import ${mayImport[name].join(', ') || 'no other folder'}: see docs/architecture.md.`,
});
const otherChecks = (name) => ({
  regex: folders(checks.filter((it) => it !== name)),
  message: 'A check never imports another. Put what both need on the Subject.',
});

export default defineConfig(
  { ignores: ['dist', '.tools', '__tests__/**/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ['{__tests__,bench,scripts}/**'],
    rules: {
      'no-undef': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-require-imports': 'off',
    },
  },
  restrict(['src/commands/**', 'src/{cli,index,review}.ts'], onlyGitHub),
  Object.keys(mayImport).map((name) => restrict([`src/${name}/**`], layer(name), onlyGitHub)),
  restrict(['src/github/**'], layer('github')),
  checks.map((name) => restrict([`src/checks/${name}/**`], layer('checks'), otherChecks(name), onlyGitHub)),
);
