import type { GitHub } from './client.js';

/** What GitHub asks of a pull request into the default branch. */
export interface BranchRules {
  branch: string;
  /** `app` is the id of the only App that may set the status. */
  required: { context: string; app?: number | null }[];
  /** Undefined where only classic protection could say, which takes an administrator to read. */
  codeOwnerReview?: boolean;
  /** A ruleset keeps workflows from being edited, or runs one from elsewhere. */
  workflowsLocked: boolean;
}

/** Joins rulesets and classic branch protection. */
export async function readBranchRules({ api, at }: GitHub): Promise<BranchRules> {
  const branch = (await api.repos.get(at)).data.default_branch;
  const [rules, { data: classic }] = await Promise.all([
    api.paginate(api.repos.getBranchRules, { ...at, branch, per_page: 100 }),
    api.repos.getBranch({ ...at, branch }),
  ]);
  const classicReview =
    classic.protection.enabled === true &&
    (await api.repos.getBranchProtection({ ...at, branch }).then(
      ({ data }) => data.required_pull_request_reviews?.require_code_owner_reviews ?? false,
      () => undefined,
    ));
  return {
    branch,
    required: [
      ...rules
        .flatMap((rule) => (rule.type === 'required_status_checks' && rule.parameters?.required_status_checks) || [])
        .map(({ context, integration_id }) => ({ context, app: integration_id })),
      ...(classic.protection.required_status_checks?.checks ?? []).map(({ context, app_id }) => ({
        context,
        app: app_id,
      })),
    ],
    codeOwnerReview:
      rules.some((rule) => rule.type === 'pull_request' && rule.parameters?.require_code_owner_review) || classicReview,
    workflowsLocked: rules.some(
      (rule) =>
        rule.type === 'workflows' ||
        (rule.type === 'file_path_restriction' &&
          rule.parameters?.restricted_file_paths.some((path) => path.includes('.github'))),
    ),
  };
}
