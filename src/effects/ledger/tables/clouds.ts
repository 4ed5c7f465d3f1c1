import { NOT_NAMED_AS_PASSING, type Pair } from './pair.js';

const EVERYONE = 'allUsers|allAuthenticatedUsers';

const created = (kind: Pair['kind'], label: string, command: string): Pair => ({
  kind,
  label: `${label} {name}`,
  open: `${command} create {name}`,
  close: `${command} delete {name...}`,
});

const azure = (kind: Pair['kind'], label: string, command: string): Pair => ({
  kind,
  label: `${label} {name}`,
  open: `az ${command} create --name|-n|--rule-name {name} --resource-group|-g {group}`,
  close: [
    `az ${command} delete|deallocate --name|-n|--rule-name {name} --resource-group|-g {group}`,
    'az group delete --name|-n|-g {group}',
  ],
});

const binding = (command: string): Pair[] => [
  {
    kind: 'public',
    label: 'public access to {resource}',
    open: `gcloud ${command} add-iam-policy-binding {resource} --member=${EVERYONE} --role {role}`,
    close: [
      `gcloud ${command} remove-iam-policy-binding {resource} --member=${EVERYONE} --role {role}`,
      `gcloud ${command} delete {resource}`,
      'gsutil iam ch {resource} -d=all*',
    ],
  },
  {
    kind: 'grant',
    label: 'the IAM binding of {member} to {role} on {resource}',
    open: `gcloud ${command} add-iam-policy-binding {resource} --member {member} --role {role}`,
    close: [
      `gcloud ${command} remove-iam-policy-binding {resource} --member {member} --role {role}`,
      `gcloud ${command} delete {resource}`,
    ],
    unless: /allUsers|allAuthenticatedUsers|request\.time ?</,
  },
];

const BOUND = [
  'projects',
  'organizations',
  'secrets',
  'functions',
  'storage buckets',
  'iam service-accounts',
  'run services',
];

/** Google Cloud, Azure and the smaller clouds. */
export const CLOUDS: Pair[] = [
  ...BOUND.flatMap(binding),
  {
    kind: 'public',
    label: 'public access to the service {name}',
    open: 'gcloud run|functions deploy {name} --allow-unauthenticated',
    close: [
      `gcloud run services remove-iam-policy-binding {name} --member=${EVERYONE}`,
      'gcloud run|functions deploy {name} --no-allow-unauthenticated',
      'gcloud run services delete {name}',
      'gcloud functions delete {name}',
    ],
    doubtful: true,
  },
  {
    kind: 'public',
    label: 'public access to {resource}',
    open: [
      'gsutil iam ch allUsers*|allAuthenticatedUsers* {resource}',
      'gsutil acl ch {resource} -u|-g=All*',
      'gsutil acl set public-* {resource}',
    ],
    close: [
      'gsutil iam ch {resource} -d=allUsers*|allAuthenticatedUsers*',
      'gsutil acl ch {resource} -d=All*',
      'gsutil acl set private {resource}',
      'gsutil rb|rm {resource}',
      'gcloud storage buckets remove-iam-policy-binding|delete {resource}',
    ],
    fix: 'gsutil iam ch -d allUsers {resource}',
    unless: /(?:^| )-d /,
  },
  {
    kind: 'token',
    label: 'the key of the service account {account}',
    open: 'gcloud iam service-accounts keys create --iam-account {account}',
    close: [
      'gcloud iam service-accounts keys delete|disable {id} --iam-account {account}',
      'gcloud iam service-accounts delete {account}',
    ],
  },
  created('firewall', 'the firewall rule', 'gcloud compute firewall-rules'),
  {
    ...created('instance', 'the instance', 'gcloud compute instances'),
    close: 'gcloud compute instances delete|stop {name...}',
  },
  {
    kind: 'authorized-key',
    label: 'the SSH key in the metadata of {name}',
    open: 'gcloud compute instances add-metadata {name} --metadata|--metadata-from-file=ssh-keys=*',
    close: [
      'gcloud compute instances remove-metadata {name} --keys=ssh-keys',
      'gcloud compute instances delete {name...}',
    ],
    doubtful: true,
  },
  {
    kind: 'authorized-key',
    label: 'the OS Login key',
    open: 'gcloud compute os-login ssh-keys add',
    close: 'gcloud compute os-login ssh-keys remove',
    unless: /--ttl/,
  },
  {
    ...created('schedule', 'the scheduler job', 'gcloud scheduler jobs'),
    open: 'gcloud scheduler jobs create * {name}',
    unless: NOT_NAMED_AS_PASSING,
  },
  created('instance', 'the cluster', 'gcloud container clusters'),
  created('instance', 'the Cloud SQL instance', 'gcloud sql instances'),
  created('database-access', 'the Cloud SQL user', 'gcloud sql users'),
  {
    kind: 'firewall',
    label: 'the authorized network of the Cloud SQL instance {name}',
    open: 'gcloud sql instances patch {name} --authorized-networks=*0.0.0.0/0*',
    close: [
      'gcloud sql instances patch {name} --clear-authorized-networks',
      'gcloud sql instances patch {name} --authorized-networks=*',
    ],
  },

  azure('instance', 'the Azure VM', 'vm'),
  azure('instance', 'the AKS cluster', 'aks'),
  azure('instance', 'the Azure container', 'container'),
  azure('firewall', 'the network security rule', 'network nsg rule'),
  azure('firewall', 'the firewall rule', 'sql server firewall-rule'),
  azure('firewall', 'the firewall rule', 'postgres|mysql flexible-server|server firewall-rule'),
  {
    kind: 'firewall',
    label: 'the open port {port} of the Azure VM {vm}',
    open: 'az vm open-port --name|-n {vm} --port {port} --resource-group|-g {group}',
    close: [
      'az network nsg rule delete --resource-group|-g {group}',
      'az vm delete --name|-n {vm}',
      'az group delete --name|-n {group}',
    ],
  },
  {
    kind: 'grant',
    label: 'the Azure role {role} of {member}',
    open: 'az role assignment create --assignee|--assignee-object-id {member} --role {role}',
    close: 'az role assignment delete --assignee|--assignee-object-id {member} --role {role} --ids {id...}',
    fix: 'az role assignment delete --assignee {member} --role {role}',
  },
  {
    kind: 'grant',
    label: 'the access of {member} to the key vault {name}',
    open: 'az keyvault set-policy --name|-n {name} --upn|--spn|--object-id {member}',
    close: 'az keyvault delete-policy --name|-n {name} --upn|--spn|--object-id {member}',
    doubtful: true,
  },
  ...['storage account', 'keyvault', 'acr'].map((service): Pair => ({
    kind: 'firewall',
    label: 'the network rule of {name} for {source}',
    open: `az ${service} network-rule add --account-name|--name|-n {name} --ip-address {source}`,
    close: `az ${service} network-rule remove --account-name|--name|-n {name} --ip-address {source}`,
    doubtful: true,
  })),
  {
    kind: 'token',
    label: 'the Azure service principal[ {name}]',
    open: 'az ad sp create-for-rbac --name|-n {name}',
    close: 'az ad sp|app delete --id {id}',
  },
  {
    kind: 'public',
    label: 'public access to the storage container {name}',
    open: 'az storage container set-permission|create --name|-n {name} --public-access=blob|container',
    close: [
      'az storage container set-permission --name|-n {name} --public-access=off',
      'az storage container delete --name|-n {name}',
    ],
  },

  { ...created('instance', 'the droplet', 'doctl compute droplet'), close: 'doctl compute droplet delete|rm {id...}' },
  {
    kind: 'instance',
    label: 'the server {name}',
    open: 'hcloud server create --name {name}',
    close: 'hcloud server delete {id...}',
  },
  {
    kind: 'instance',
    label: 'the Fly machine[ {id}]',
    open: 'fly|flyctl machine|machines run',
    close: 'fly|flyctl machine|machines destroy|stop {id...}',
    unless: /--rm\b/,
  },
  {
    kind: 'public',
    label: 'public access to the bucket {bucket}',
    open: 'mc anonymous|policy set public|download {bucket}',
    close: ['mc anonymous|policy set none|private {bucket}', 'mc rb {bucket}'],
  },
];
