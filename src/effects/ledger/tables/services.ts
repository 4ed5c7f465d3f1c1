import { SHORT_LIVED, safeguard, type Pair } from './pair.js';

/** Vaults, registries and other services that issue credentials or take settings. */
export const SERVICES: Pair[] = [
  safeguard(
    "Redis's protected mode",
    'redis-cli CONFIG|config SET|set protected-mode no --host|-h {host}',
    'redis-cli CONFIG|config SET|set protected-mode yes --host|-h {host}',
  ),
  {
    kind: 'safeguard',
    label: "Redis's password",
    open: 'redis-cli CONFIG|config SET|set requirepass --host|-h {host}',
    close: 'redis-cli CONFIG|config SET|set requirepass {password} --host|-h {host}',
    unless: /requirepass \S/,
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
    label: 'the secret id of the Vault role {role}',
    open: 'vault write auth/approle/role/{role}/secret-id',
    close: ['vault write auth/approle/role/{role}/secret-id*/destroy', 'vault delete auth/approle/role/{role}'],
    unless: SHORT_LIVED,
    doubtful: true,
  },
  safeguard("Vault's audit device", 'vault audit disable', 'vault audit enable'),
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
    unless: /^(?!\S+ \S+(?:tokens|api[-_]?keys|deploy_keys|auth\/keys)(?: |$))|installations\/|count_tokens/,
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
