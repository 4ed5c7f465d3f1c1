import type { ChangedFile, DiffLine } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';
import { missingFrom } from '../words.js';

export const WORKFLOW = /^\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/;
const PIPELINE =
  /(^|\/)(\.gitlab-ci|\.travis|azure-pipelines|bitbucket-pipelines|\.circleci\/config|\.buildkite\/\w+|\.pre-commit-config)\.ya?ml$|(^|\/)Jenkinsfile$/;
const SCRIPTS =
  /(^|\/)(package\.json|composer\.json|Makefile|[jJ]ustfile|Taskfile\.ya?ml|tox\.ini|\.?mise\.toml|\.husky\/[\w-]+|\.?ci\/[\w.-]+|(ci|test|check|lint)[\w-]*\.sh)$/;

export const isCi = ({ oldPath }: ChangedFile) => WORKFLOW.test(oldPath) || PIPELINE.test(oldPath);
export const mayRunChecks = (file: ChangedFile) => file.role !== 'test' && (isCi(file) || SCRIPTS.test(file.oldPath));

const LINE_LENGTH = 1000;

/** A file's changed lines, without comments, blank lines, and lines that only moved. */
export function meaningfulLines({ hunks }: ChangedFile, keyOf = (text: string) => text.trim().replace(/,$/, '')) {
  const of = (side: 'removed' | 'added') =>
    hunks
      .flatMap((hunk) => hunk[side])
      .filter(({ text }) => !/^\s*(#|\/\/|$)/.test(text))
      .map(({ line, text }) => ({ line, text: text.slice(0, LINE_LENGTH) }));
  const key = ({ text }: DiffLine) => keyOf(text);
  return { removed: missingFrom(of('removed'), of('added'), key), added: missingFrom(of('added'), of('removed'), key) };
}

export const citeLines = ({ path, oldPath }: ChangedFile, added?: DiffLine, removed?: DiffLine): Evidence[] => [
  ...(added ? [{ source: 'code' as const, path, line: added.line, quote: added.text }] : []),
  ...(removed ? [{ source: 'base' as const, path: oldPath, line: removed.line, quote: removed.text }] : []),
];
