import type { Config } from '../../policy/config.js';
import { PLACEHOLDER } from '../workflows.js';
import { error, note, ok, warning, type Diagnosis } from './diagnosis.js';
import type { Use } from './uses.js';

function grants({ job, workflow }: Use, scope: string): string | undefined {
  const permissions = job.permissions ?? workflow.permissions;
  return typeof permissions === 'string'
    ? permissions.replace('-all', '')
    : permissions && (permissions[scope] ?? 'none');
}

const runsCode = ({ mode }: Use) => mode !== 'review';
const posts = ({ mode }: Use) => mode !== 'test';
const on = ({ workflow }: Use, event: string) => event in workflow.on;
const hasOwnToken = ({ step }: Use) => /^(?![^]*github\.token)./.test(JSON.stringify(step.with['github-token']) ?? '');
const lacks = (use: Use, scope: string, ...enough: string[]) =>
  posts(use) && !hasOwnToken(use) && !enough.includes(grants(use, scope) ?? '');

const FAULTS: [applies: (use: Use, config: Config) => unknown, diagnosis: Diagnosis][] = [
  [
    ({ step }) => step.uses === PLACEHOLDER,
    error(`\`${PLACEHOLDER}\` is a placeholder.`, 'Name your copy of sayso and a commit of it.'),
  ],
  [
    ({ step }) => step.uses !== PLACEHOLDER && /@(?![\da-f]{40}$)/.test(step.uses),
    warning('The Action is named by a ref that can move.', "Pin it to a commit's full id."),
  ],
  [
    (use) => !on(use, 'pull_request') && (runsCode(use) || !on(use, 'workflow_run')),
    error(
      'The workflow does not run on `pull_request`.',
      'Add the trigger: the tests run on no other but `merge_group`.',
    ),
  ],
  [
    ({ workflow }) => 'pull_request' in workflow.on && !workflow.on.pull_request?.types?.includes('edited'),
    warning('An edited description is not reviewed.', 'Write `types: [opened, synchronize, reopened, edited]`.'),
  ],
  [
    ({ workflow }) => Object.keys(workflow.on.pull_request ?? {}).some((key) => key.startsWith('paths')),
    error('A pull request that the path filter leaves out would wait for its statuses for ever.', 'Remove the filter.'),
  ],
  [
    (use) => on(use, 'pull_request') && !on(use, 'merge_group'),
    warning('A merge queue would wait for the statuses for ever.', 'Add the trigger `merge_group`.'),
  ],
  [
    (use) => posts(use) && !on(use, 'issue_comment'),
    warning('`/sayso accept` counts only from the next run.', 'Add the trigger `issue_comment`.'),
  ],
  [(use) => lacks(use, 'statuses', 'write'), error('The job may not set statuses.', 'Give it `statuses: write`.')],
  [(use) => lacks(use, 'pull-requests', 'write'), error('The job may not comment.', 'Give it `pull-requests: write`.')],
  [
    (use) => lacks(use, 'actions', 'read', 'write'),
    warning("The job may not read earlier runs' results, logs or answers.", 'Give it `actions: read`.'),
  ],
  [
    (use, { github }) => github.checks.length > 0 && lacks(use, 'checks', 'read', 'write'),
    warning('The job may not read the CI checks that the config names.', 'Give it `checks: read`.'),
  ],
  [
    (use) => use.mode === 'review' && on(use, 'pull_request') && !use.step.with.tests,
    error('The review is not told how the test job ended.', 'Add `tests: ${{ toJSON(needs.test) }}`.'),
  ],
  [
    (use) => on(use, 'workflow_run') && !use.step.with['test-workflow'],
    error('The review is not told which workflow runs the tests.', 'Add `test-workflow:` with its file name.'),
  ],
  [
    (use) => posts(use) && use.job.needs && !/always\(\)|!\s*cancelled\(\)/.test(JSON.stringify(use.job.if ?? '')),
    error('The review is skipped when the tests fail.', 'Start its `if:` with `always()`.'),
  ],
  [
    (use) => runsCode(use) && posts(use),
    warning(
      "The pull request's code runs in the job that holds the token.",
      'Use the two jobs that `sayso init` writes.',
    ),
  ],
  [
    ({ mode, job, workflow }) => mode === 'test' && /\bsecrets\s*[.[]/.test(JSON.stringify([job, workflow.env])),
    warning("The test job has a secret, which the pull request's code can read.", 'Keep secrets in the review job.'),
  ],
  [
    ({ mode, job, workflow }) =>
      mode === 'test' && /write/.test(JSON.stringify(job.permissions ?? workflow.permissions ?? 'write')),
    warning("The test job's token may be able to write.", 'Give it `permissions: { contents: read }`.'),
  ],
  [
    (use) =>
      runsCode(use) &&
      use.job.steps.some(
        (step) => step.uses.startsWith('actions/checkout') && String(step.with['persist-credentials']) !== 'false',
      ),
    warning('The checkout leaves its token on disk.', 'Give it `persist-credentials: false`.'),
  ],
  [
    (use) => on(use, 'workflow_run') && !use.job.environment && /\bsecrets\s*[.[]/.test(JSON.stringify(use.job)),
    warning(
      "Any branch's workflow can read the review's secrets.",
      'Keep them in an environment of the default branch.',
    ),
  ],
];

export function examineWorkflows(uses: Use[], config: Config): Diagnosis[] {
  if (uses.length === 0) return [error('No workflow runs sayso.', 'Run `sayso init`.')];
  const faults = FAULTS.flatMap(([applies, diagnosis]) => {
    const places = uses.filter((use) => applies(use, config)).map(({ place }) => place);
    return places.length > 0 ? [{ ...diagnosis, message: `${places.join(', ')}: ${diagnosis.message}` }] : [];
  });
  if (!uses.some(posts)) faults.push(error('No job reviews and posts.', 'Add one with `mode: review`.'));
  if (!uses.some(runsCode)) faults.push(warning('No job runs the boundary tests.', 'Add one with `mode: test`.'));
  const isEditable = uses.some((use) => posts(use) && on(use, 'pull_request'));
  return [
    ...(faults.length > 0 ? faults : [ok('The triggers and permissions are as they should be.')]),
    ...(isEditable ? [note('A pull request can edit this workflow.', 'For gating, see `sayso init --hardened`.')] : []),
  ];
}
