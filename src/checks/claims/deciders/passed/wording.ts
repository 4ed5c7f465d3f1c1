import type { CheckKind } from '../../../../effects/runners/types.js';
import { citeStep } from '../../../../record/types.js';
import type { Evidence } from '../../../../report/schema.js';
import type { Run } from './history.js';

export const NOUNS: Record<CheckKind, string> = {
  tests: 'test run',
  lint: 'lint run',
  types: 'type check',
  build: 'build',
};

const SHOWN_FAILURES = 3;
const COMMAND_LENGTH = 200;

/** The line that shows the result, the first failures, and the command. */
export function citeRun({ step, summary, failures }: Run): Evidence[] {
  const command = step.command?.trim().split('\n')[0]?.slice(0, COMMAND_LENGTH);
  const quotes = new Set([summary, ...failures.slice(0, SHOWN_FAILURES), command]);
  return [...quotes].flatMap((quote) => (quote ? [citeStep(step, quote)] : []));
}

export const describeRun = ({ tool, paths, step }: Run) =>
  `\`${[tool.replace(/^npm (?!t(est)?$)/, 'npm run '), ...paths.slice(0, 2)].join(' ')}\` (step ${step.index} of the log)`;
