name: ci
on:
  push: { branches: [main] }
  pull_request:
  merge_group:
permissions: { contents: read }
jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - { uses: actions/setup-node@v7, with: { node-version: 20 } }
      # Ubuntu denies bubblewrap its user namespace by default.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
