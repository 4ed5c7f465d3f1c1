name: sayso
description: Holds what a coding agent said against the code, its log and tests that it cannot edit.
branding:
  icon: shield
  color: purple

inputs:
  mode:
    description: >-
      `test` runs the boundary tests and posts nothing. `review` reviews and posts, and runs none of the pull request's
      code. `all` does both in one job. `repair` also proposes a patch.
    default: all
  tests:
    description: For the review, the test job as `toJSON(needs.test)`.
  test-workflow:
    description: For a review on `workflow_run`, the file name of the workflow that runs the tests.
  shard:
    description: For `mode` `test`, this job's part of the boundary tests, as `2/4`.
  path:
    description: Where the repository is checked out, if the checkout step was given a `path`.
  github-token:
    description: The token that reads the repository and posts.
    default: ${{ github.token }}
  model:
    description: The reviewer model's name. Without one, nothing is sent to a model.
  api-key:
    description: The key of the model's endpoint.
  base-url:
    description: An OpenAI-compatible endpoint other than OpenAI's.
  log:
    description: The agent's logs, as files, folders or globs, one a line.
  log-artifact:
    description: >-
      Names of workflow artifacts that hold the agent's logs, one a line. `{branch}`, `{sha}` and `{pr}` stand for the
      pull request's.
  scanner:
    description: SARIF files from CodeQL, Semgrep or another scanner, one a line.
  junit:
    description: JUnit XML files of a test run on the head commit, one a line. They outrank the log on "tests pass".
  name:
    description: Starts the names of the two statuses and of the artifacts. Set it to run sayso twice on a pull request.
    default: sayso

outputs:
  verdict:
    description: '`pass`, `fail` or `incomplete`.'
  report:
    description: The path of the report as JSON.
  sarif:
    description: The path of the report as SARIF.
  html:
    description: The path of the report as a web page.
  results:
    description: What the test job hands to the review.

runs:
  using: node24
  main: dist/action.js
  # Answers a status that a crash or a cancellation left pending.
  post: dist/action.js
