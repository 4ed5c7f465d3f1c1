import * as z from 'zod';

export const GitHubSettings = z.strictObject({
  review: z
    .enum(['all', 'agents'])
    .default('all')
    .describe("With `agents`, a pull request that bears no agent's marks gets only the boundary tests."),
  inline: z.boolean().default(true).describe('Also shows errors and warnings beside the changed lines.'),
  approvers: z
    .array(z.string())
    .default([])
    .describe('The logins, or teams as `org/team`, who may accept a finding. Default: everyone with write access.'),
  authorMayAccept: z.boolean().default(false).describe("Lets a pull request's author accept its findings."),
  handTo: z
    .string()
    .regex(/^@?[\w-]+$/, 'Give one handle, such as claude')
    .optional()
    .describe('The handle of an agent, such as `claude`. It is asked once a pull request to mend what blocks.'),
  checks: z
    .array(
      z.strictObject({
        name: z.string().min(1).describe('The name of a CI check or commit status, as the pull request shows it.'),
        kind: z.enum(['tests', 'lint', 'types', 'build']).default('tests').describe('What it runs.'),
      }),
    )
    .default([])
    .describe('CI checks whose result on the head commit outranks the log on "tests pass".'),
  wait: z.number().min(0).max(3600).default(300).describe('The seconds to wait for those checks to finish.'),
});
export type GitHubSettings = z.infer<typeof GitHubSettings>;
