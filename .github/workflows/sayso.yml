# sayso reviews its own pull requests with the base branch's build, so that a change to it is not its own judge.
name: sayso
on:
  pull_request: { types: [opened, synchronize, reopened, edited] }
  merge_group:
  issue_comment:
permissions: { contents: read }
env:
  # Empty for a comment, which then gets the default branch.
  BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
jobs:
  test:
    if: github.event_name != 'issue_comment'
    runs-on: ubuntu-24.04
    outputs: { results: '${{ steps.sayso.outputs.results }}' }
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - run: npm ci --ignore-scripts
      - { uses: actions/checkout@v7, with: { persist-credentials: false, ref: '${{ env.BASE }}', path: .base } }
      - { uses: ./.base, id: sayso, with: { mode: test } }
  review:
    needs: test
    if: always() && (!github.event.comment || contains(github.event.comment.body, '/sayso') || contains(github.event.changes.body.from, '/sayso'))
    runs-on: ubuntu-24.04
    permissions: { actions: read, contents: read, pull-requests: write, statuses: write }
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false, ref: '${{ env.BASE }}' } }
      - uses: ./
        with: { mode: review, tests: '${{ toJSON(needs.test) }}' }
      - uses: actions/upload-artifact@v7
        if: always()
        with: { name: sayso-report, path: '${{ runner.temp }}/sayso' }
