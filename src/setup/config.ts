/** A config in which every setting is left as it is by default, but for `enforce`. */
export const startingConfig = ({
  test,
  enforce,
}: {
  test?: string;
  enforce: boolean;
}): string => `# sayso reads this file from the base branch, so a pull request cannot change its own rules.
version: 1

# With false, sayso reports its verdict and blocks nothing.
enforce: ${enforce}

# Runs with the boundary tests, and outranks the agent's log on "tests pass".
# test: ${test ?? 'make test'}

# Your own guards, by name or glob. Removing one blocks.
# guards:
#   own: [require_admin, verify_signature]

# A rule's severity: error, warning, note or off.
# rules:
#   tests-stale: error

# Who may comment \`/sayso accept ID reason\`. By default, anyone with write access but the author.
# github:
#   approvers: [a-login]
`;
