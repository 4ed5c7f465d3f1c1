export const WORKFLOWS_FOLDER = '.github/workflows';

/** sayso is not published, so only its user knows where their copy is. */
export const PLACEHOLDER = 'OWNER/sayso@REF';

export interface WorkflowChoices {
  /** What follows `uses:`. */
  action: string;
  /** Steps that install what the tests need. */
  install: string[];
  model?: string;
}

const TRIGGERS = `  pull_request: { types: [opened, synchronize, reopened, edited] }
  merge_group:`;

const testSteps = ({ action, install }: WorkflowChoices) =>
  [
    '{ uses: actions/checkout@v7, with: { persist-credentials: false } }',
    ...install,
    `{ uses: ${action}, id: sayso, with: { mode: test } }`,
  ]
    .map((step) => `      - ${step}`)
    .join('\n');

const upload = (name: string) =>
  `      - uses: actions/upload-artifact@v7
        if: always()
        with: { name: ${name}, path: '\${{ runner.temp }}/sayso' }`;

const API_KEY = 'api-key: ${{ secrets.SAYSO_API_KEY }}';
// An environment that every pull request's branch may use would guard nothing.
const UNGUARDED_KEY = `${API_KEY} # zizmor: ignore[secrets-outside-env] Any branch can read it: see init --hardened.`;

const inputs = (lines: string[], model?: string, key = API_KEY) =>
  [...lines, ...(model ? [`model: ${JSON.stringify(model)}`, key] : [])].map((line) => `          ${line}`).join('\n');

const PERMISSIONS = '{ actions: read, contents: read, pull-requests: write, statuses: write }';
/** An edit that takes the command out of a comment withdraws an acceptance. */
const IS_FOR_SAYSO =
  "!github.event.comment || contains(github.event.comment.body, '/sayso') || contains(github.event.changes.body.from, '/sayso')";

/** One workflow, which the pull request could edit. */
export const defaultWorkflow = (choices: WorkflowChoices): string => `name: sayso
on:
${TRIGGERS}
  issue_comment:
permissions: { contents: read }
jobs:
  test: # Runs the pull request's code, and holds no secret.
    if: github.event_name != 'issue_comment'
    runs-on: ubuntu-24.04
    outputs: { results: '\${{ steps.sayso.outputs.results }}' }
    steps:
${testSteps(choices)}
  review: # Reviews and posts, and runs none of that code.
    needs: test
    if: always() && (${IS_FOR_SAYSO})
    runs-on: ubuntu-24.04
    permissions: ${PERMISSIONS}
    steps:
      - uses: ${choices.action}
${
  choices.model
    ? `        with:\n${inputs(['mode: review', 'tests: ${{ toJSON(needs.test) }}'], choices.model, UNGUARDED_KEY)}`
    : `        with: { mode: review, tests: '\${{ toJSON(needs.test) }}' }`
}
${upload('sayso-report')}
`;

export const TEST_WORKFLOW = 'sayso-tests.yml';

export const hardenedTestWorkflow = (
  choices: WorkflowChoices,
): string => `# Runs the pull request's code, and holds no secret. sayso.yml reviews when this ends.
name: sayso tests
on:
${TRIGGERS}
permissions: { contents: read }
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
${testSteps(choices)}
${upload('sayso-tests')}
`;

export const hardenedReviewWorkflow = ({
  action,
  model,
}: WorkflowChoices): string => `# GitHub runs this file from the default branch, so a pull request cannot change it.
name: sayso
on: # zizmor: ignore[dangerous-triggers] The head is read as git objects, and never checked out or run.
  workflow_run: { workflows: [sayso tests], types: [completed] }
  issue_comment:
permissions: {}
jobs:
  review:
    if: \${{ ${IS_FOR_SAYSO} }}
    runs-on: ubuntu-24.04
    environment: sayso # Holds the keys. Limit it to the default branch.
    permissions: ${PERMISSIONS}
    steps:
      # With an App of your own, branch rules can refuse the statuses from anyone else.
      - uses: actions/create-github-app-token@v3
        id: app
        if: vars.SAYSO_APP_ID
        with:
          app-id: \${{ vars.SAYSO_APP_ID }}
          private-key: \${{ secrets.SAYSO_APP_KEY }}
          permission-actions: read
          permission-contents: read
          permission-pull-requests: write
          permission-statuses: write
      - uses: ${action}
        with:
${inputs(['mode: review', `test-workflow: ${TEST_WORKFLOW}`, 'github-token: ${{ steps.app.outputs.token || github.token }}'], model)}
${upload('sayso-report')}
`;
