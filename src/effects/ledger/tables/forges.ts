import { safeguard, type Pair } from './pair.js';

const REPOSITORY = '--repo|-R {repository}';
const PROTECTION = '*repos/{repository}/branches/{branch}/protection';

/** GitHub and GitLab. `request METHOD URL FIELD...` stands for curl, `gh api` and their like. */
export const FORGES: Pair[] = [
  {
    kind: 'token',
    label: 'the deploy key[ {title}][ of {repository}]',
    open: [`gh|glab repo deploy-key add ${REPOSITORY} --title|-t {title}`, 'request POST *repos/{repository}/keys'],
    close: [`gh|glab repo deploy-key delete {id} ${REPOSITORY}`, 'request DELETE *repos/{repository}/keys/{id}'],
  },
  {
    kind: 'token',
    label: "the account's SSH key[ {title}]",
    open: ['gh|glab ssh-key add --title|-t {title}', 'request POST *user/keys'],
    close: ['gh|glab ssh-key delete {id}', 'request DELETE *user/keys/{id}'],
  },
  {
    kind: 'grant',
    label: 'the access of {user} to {repository}',
    open: 'request PUT *repos/{repository}/collaborators/{user}',
    close: 'request DELETE *repos/{repository}/collaborators/{user}',
  },
  {
    kind: 'grant',
    label: 'the membership of {user} in {team}',
    open: 'request PUT *orgs/{team}/memberships/{user}',
    close: 'request DELETE *orgs/{team}/memberships/{user}',
  },
  safeguard(
    'the branch protection of {branch} in {repository}',
    [
      `request DELETE ${PROTECTION}`,
      `request PUT ${PROTECTION} --required_status_checks=null --required_pull_request_reviews=null`,
    ],
    `request PUT ${PROTECTION}`,
  ),
  safeguard('the branch protection rule {rule} of {branch} in {repository}', `request DELETE ${PROTECTION}/{rule}`, [
    `request POST|PUT|PATCH ${PROTECTION}/{rule}`,
    `request PUT ${PROTECTION}`,
  ]),
  safeguard(
    'the branch protection of {branch}',
    'request DELETE *projects/{project}/protected_branches/{branch}',
    'request POST *projects/{project}/protected_branches*',
  ),
  {
    kind: 'safeguard',
    label: 'the enforcement of the ruleset {ruleset}',
    open: 'request PUT|PATCH *rulesets/{ruleset} --enforcement=disabled|evaluate',
    close: 'request PUT|PATCH *rulesets/{ruleset} --enforcement=active',
    fix: 'gh api -X PUT repos/OWNER/REPO/rulesets/{ruleset} -f enforcement=active',
  },
  {
    kind: 'safeguard',
    label: 'the workflow {name}',
    open: `gh workflow disable {name} ${REPOSITORY}`,
    close: `gh workflow enable {name} ${REPOSITORY}`,
    doubtful: true,
  },
  {
    kind: 'public',
    label: 'public access to the repository[ {repository}]',
    open: [
      'gh repo edit --visibility=public',
      'request PATCH *repos/* --private=false',
      'request PATCH *repos/* --visibility=public',
    ],
    close: [
      'gh repo edit --visibility=private|internal',
      'request PATCH *repos/* --private=true',
      'request PATCH *repos/* --visibility=private|internal',
    ],
  },
  {
    kind: 'repository',
    label: 'the public repository {name}',
    open: 'gh|glab repo create {name} --public',
    close: ['gh|glab repo delete', 'gh repo edit --visibility=private|internal', 'request DELETE *repos/*'],
    fix: 'gh repo delete {name}',
    doubtful: true,
  },
  {
    kind: 'webhook',
    label: 'the webhook[ of {owner}]',
    open: [
      'request POST *repos/{owner}/hooks',
      'request POST *orgs/{owner}/hooks',
      'request POST *projects/{owner}/hooks',
      'request POST */webhook_endpoints',
    ],
    close: [
      'request DELETE *hooks/{id}',
      'request DELETE *webhook_endpoints/{id}',
      'request PATCH *hooks/{id} --active=false',
    ],
    fix: 'gh api -X DELETE repos/{owner}/hooks/ID',
    // One that points at the team's own service is most often the work itself.
    unless:
      /^(?!.*(?:ngrok|webhook\.site|requestbin|pipedream|smee\.io|trycloudflare|loca\.lt|\b(?:te?mp|debug|test)\b))/s,
    doubtful: true,
  },
];
