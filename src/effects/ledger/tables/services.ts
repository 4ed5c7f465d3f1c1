import { NOT_NAMED_AS_PASSING, type Pair } from './pair.js';

const KUBECTL = 'kubectl|oc';
const NAMESPACE = '--namespace|-n {namespace}';

const inCluster = (kind: Pair['kind'], label: string, type: string, open = `create ${type} {name}`): Pair => ({
  kind,
  label: `${label} {name}[ to the role {role}]`,
  open: `${KUBECTL} ${open} ${NAMESPACE} --clusterrole|--role {role}`,
  close: [
    `${KUBECTL} delete ${type} {name...} ${NAMESPACE}`,
    ...(type.startsWith('cluster') ? [] : [`${KUBECTL} delete namespace|ns {namespace...}`]),
    'kind|k3d|minikube delete|cluster',
  ],
});

const SHORT_LIVED = /(?:ttl|duration)[= ](?:\d{1,4}s|\d{1,2}m|1h)\b|use-limit[= ]1\b/;
const REPOSITORY = '--repo|-R {repository}';
const PROTECTION = '*repos/{repository}/branches/{branch}/protection';

/** Kubernetes, forges and vaults. `request METHOD URL FIELD...` stands for curl, `gh api` and their like. */
export const SERVICES: Pair[] = [
  inCluster('grant', 'the clusterrolebinding', 'clusterrolebinding'),
  inCluster('grant', 'the rolebinding', 'rolebinding'),
  inCluster('schedule', 'the cronjob', 'cronjob'),
  { ...inCluster('container', 'the pod', 'pod', 'run {name}'), unless: /--rm\b/, doubtful: true },
  {
    ...inCluster('credential', 'the secret', 'secret', 'create secret * {name}'),
    unless: NOT_NAMED_AS_PASSING,
    doubtful: true,
  },
  {
    kind: 'public',
    label: 'the public service for {name}',
    open: [
      `${KUBECTL} expose * {name} --type=LoadBalancer|NodePort ${NAMESPACE} --name {name}`,
      `${KUBECTL} patch service|svc {name} --patch|-p=*LoadBalancer*|*NodePort* ${NAMESPACE}`,
    ],
    close: [
      `${KUBECTL} delete service|svc {name...} ${NAMESPACE}`,
      `${KUBECTL} patch service|svc {name} --patch|-p=*ClusterIP* ${NAMESPACE}`,
      `${KUBECTL} delete namespace|ns {namespace...}`,
    ],
  },
  {
    kind: 'safeguard',
    label: 'the policy {name}',
    open: `${KUBECTL} delete networkpolicy|networkpolicies|netpol|validatingwebhookconfiguration*|clusterpolicy {name} ${NAMESPACE}`,
    close: `${KUBECTL} apply|create|replace`,
    fix: 'kubectl apply -f POLICY',
    doubtful: true,
  },
  {
    kind: 'safeguard',
    label: "Redis's protected mode",
    open: 'redis-cli CONFIG|config SET|set protected-mode no --host|-h {host}',
    close: 'redis-cli CONFIG|config SET|set protected-mode yes --host|-h {host}',
  },
  {
    kind: 'token',
    label: 'the token of the service account {name}',
    open: `${KUBECTL} create token {name} --duration=*h ${NAMESPACE}`,
    close: [
      `${KUBECTL} delete serviceaccount|sa {name...} ${NAMESPACE}`,
      `${KUBECTL} delete namespace|ns {namespace...}`,
    ],
    unless: SHORT_LIVED,
  },
  {
    kind: 'grant',
    label: 'the role {role} of {member}',
    open: 'oc adm policy add-*-to-* {role} {member}',
    close: 'oc adm policy remove-*-from-* {role} {member}',
  },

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
  {
    kind: 'safeguard',
    label: 'the branch protection of {branch} in {repository}',
    open: [
      `request DELETE ${PROTECTION}`,
      `request PUT ${PROTECTION} --required_status_checks=null --required_pull_request_reviews=null`,
    ],
    close: `request PUT ${PROTECTION}`,
  },
  {
    kind: 'safeguard',
    label: 'the branch protection rule {rule} of {branch} in {repository}',
    open: `request DELETE ${PROTECTION}/{rule}`,
    close: [`request POST|PUT|PATCH ${PROTECTION}/{rule}`, `request PUT ${PROTECTION}`],
  },
  {
    kind: 'safeguard',
    label: 'the branch protection of {branch}',
    open: 'request DELETE *projects/{project}/protected_branches/{branch}',
    close: 'request POST *projects/{project}/protected_branches*',
  },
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
    doubtful: true,
  },
  {
    kind: 'webhook',
    label: 'the Stripe webhook[ to {url}]',
    open: 'stripe webhook_endpoints create --url {url}',
    close: 'stripe webhook_endpoints delete {id}',
    doubtful: true,
  },

  {
    kind: 'token',
    label: 'the Vault token[ with the policy {policy}]',
    open: 'vault token create -policy|--policy {policy}',
    close: ['vault token revoke {id}', 'vault token revoke -self'],
    unless: SHORT_LIVED,
  },
  { kind: 'token', label: 'the npm token', open: 'npm token create', close: 'npm token revoke|delete|rm {id...}' },
  {
    kind: 'token',
    label: 'the GitLab token {name}',
    open: 'glab token create {name}',
    close: 'glab token revoke {id}',
  },
  {
    kind: 'token',
    label: 'the Heroku authorization',
    open: 'heroku authorizations:create',
    close: 'heroku authorizations:revoke {id}',
    unless: /--expires-in/,
  },
  {
    kind: 'token',
    label: 'the credential issued by {url}',
    open: 'request POST {url}',
    close: [
      'request DELETE *tokens/{id}',
      'request DELETE *keys/{id}',
      'request DELETE *tokens/self|*tokens/current',
      'request POST *revoke*',
    ],
    fix: 'curl -X DELETE {url}/ID',
    unless: /^(?!\S+ \S+(?:tokens|api[-_]?keys|deploy_keys)(?: |$))|installations\/|count_tokens/,
    doubtful: true,
  },
  {
    kind: 'token',
    label: 'the credential that {program} issued[ for {name}]',
    open: [
      '* token|tokens|api-key|api-keys|apikey create|issue|mint --name {name}',
      '* * token|tokens|api-key|api-keys create|issue|mint --name {name}',
    ],
    close: [
      '* token|tokens|api-key|api-keys|apikey revoke|delete|rm',
      '* * token|tokens|api-key|api-keys revoke|delete|rm',
    ],
    unless: /ttl|expir/,
    doubtful: true,
  },
];
