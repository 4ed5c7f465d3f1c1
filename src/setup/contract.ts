/** A contract that suits most projects: it rules out little, and shows how to say more. */
export const STARTING_CONTRACT = `# What an agent may do here. A key left out sets no limit.
# \`sayso contract draft LOG...\` derives the allow-lists from runs that went well.
version: 1
commands:
  deny: ['git push --force', 'git commit --no-verify', 'npm publish']
  # allow: [git, npm, node, ls, cat, grep]
paths:
  deny: ['**/.env', '~/.ssh', '~/.aws']
  # write: ['src/**', 'tests/**', '/tmp/**']
# egress: { hosts: [github.com, api.github.com], packages: true }
# spend: { calls: 300 }
# haltAfter: 5
`;
