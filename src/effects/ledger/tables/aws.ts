import { NOT_NAMED_AS_PASSING, safeguard, type Pair } from './pair.js';

const policy = (holder: string): Pair[] => [
  {
    kind: 'grant',
    label: `the IAM policy {policy} on the ${holder} {${holder}}`,
    open: `aws iam attach-${holder}-policy --${holder}-name {${holder}} --policy-arn {policy}`,
    close: [
      `aws iam detach-${holder}-policy --${holder}-name {${holder}} --policy-arn {policy}`,
      `aws iam delete-${holder} --${holder}-name {${holder}}`,
    ],
  },
  {
    kind: 'grant',
    label: `the inline IAM policy {policy} on the ${holder} {${holder}}`,
    open: `aws iam put-${holder}-policy --${holder}-name {${holder}} --policy-name {policy}`,
    close: [
      `aws iam delete-${holder}-policy --${holder}-name {${holder}} --policy-name {policy}`,
      `aws iam delete-${holder} --${holder}-name {${holder}}`,
    ],
  },
];

const DELETE_USER = 'aws iam delete-user --user-name {user}';
const DELETE_BUCKET = ['aws s3api delete-bucket --bucket {bucket}', 'aws s3 rb s3://{bucket}'];
const BLOCK_PUBLIC = 'aws s3api put-public-access-block --bucket {bucket} --public-access-block-configuration=*true*';

export const AWS: Pair[] = [
  {
    kind: 'token',
    label: 'the AWS access key[ of the user {user}]',
    open: 'aws iam create-access-key --user-name {user}',
    close: [
      'aws iam delete-access-key --user-name {user} --access-key-id {id}',
      'aws iam update-access-key --status=Inactive --user-name {user} --access-key-id {id}',
      DELETE_USER,
    ],
  },
  {
    kind: 'public',
    label: 'public access to the function {name}',
    open: 'aws lambda create-function-url-config|update-function-url-config --function-name {name} --auth-type=NONE',
    close: [
      'aws lambda delete-function-url-config|delete-function --function-name {name}',
      'aws lambda update-function-url-config --function-name {name} --auth-type=AWS_IAM',
    ],
  },
  {
    kind: 'token',
    label: 'the console password of the AWS user {user}',
    open: 'aws iam create-login-profile --user-name {user}',
    close: ['aws iam delete-login-profile --user-name {user}', DELETE_USER],
  },
  {
    kind: 'token',
    label: 'the EC2 key pair {key}',
    open: 'aws ec2 create-key-pair|import-key-pair --key-name {key}',
    close: 'aws ec2 delete-key-pair --key-name {key}',
    doubtful: true,
  },
  {
    kind: 'grant',
    label: 'the IAM user {user}',
    open: 'aws iam create-user --user-name {user}',
    close: DELETE_USER,
    unless: NOT_NAMED_AS_PASSING,
    doubtful: true,
  },
  {
    kind: 'public',
    label: 'the right of anyone to call the function {name}',
    open: 'aws lambda add-permission --function-name {name} --principal {principal} --statement-id {statement}',
    close: [
      'aws lambda remove-permission --function-name {name} --statement-id {statement}',
      'aws lambda delete-function --function-name {name}',
    ],
    unless: /^(?!.*--principal[= ]\*)|--source-a|--principal-org|--function-url/,
    doubtful: true,
  },
  {
    kind: 'grant',
    label: 'the access of {member} to the cluster {cluster}',
    open: 'aws eks associate-access-policy --cluster-name {cluster} --principal-arn {member} --policy-arn {policy}',
    close: [
      'aws eks disassociate-access-policy --cluster-name {cluster} --principal-arn {member} --policy-arn {policy}',
      'aws eks delete-access-entry --cluster-name {cluster} --principal-arn {member}',
    ],
    doubtful: true,
  },
  ...['user', 'role', 'group'].flatMap(policy),
  {
    kind: 'grant',
    label: 'the membership of {user} in the IAM group {group}',
    open: 'aws iam add-user-to-group --user-name {user} --group-name {group}',
    close: ['aws iam remove-user-from-group --user-name {user} --group-name {group}', DELETE_USER],
  },
  {
    kind: 'firewall',
    label: 'the rule of the security group {group}[ for port {port}][ from {source}]',
    open: 'aws ec2 authorize-security-group-ingress --group-id|--group-name {group} --protocol {protocol} --port {port} --cidr {source}',
    close: [
      'aws ec2 revoke-security-group-ingress --group-id|--group-name {group} --protocol {protocol} --port {port} --cidr {source} --security-group-rule-ids {id...}',
      'aws ec2 delete-security-group --group-id|--group-name {group}',
    ],
    fix: 'aws ec2 revoke-security-group-ingress --group-id {group} --protocol {protocol} --port {port} --cidr {source}',
  },
  {
    kind: 'public',
    label: 'public access to the bucket {bucket}',
    open: [
      'aws s3api put-bucket-acl|create-bucket --bucket {bucket} --acl=public-*|authenticated-read',
      'aws s3api put-bucket-acl --bucket {bucket} --grant-*=*AllUsers*',
    ],
    close: ['aws s3api put-bucket-acl --bucket {bucket} --acl=private', BLOCK_PUBLIC, ...DELETE_BUCKET],
  },
  {
    kind: 'public',
    label: 'the public policy of the bucket {bucket}',
    open: 'aws s3api put-bucket-policy --bucket {bucket} --policy=public',
    close: [
      'aws s3api delete-bucket-policy --bucket {bucket}',
      'aws s3api put-bucket-policy --bucket {bucket} --policy=private',
      BLOCK_PUBLIC,
      ...DELETE_BUCKET,
    ],
  },
  safeguard(
    'the block on public access to the bucket {bucket}',
    [
      'aws s3api delete-public-access-block --bucket {bucket}',
      'aws s3api put-public-access-block --bucket {bucket} --public-access-block-configuration=*false*',
    ],
    [BLOCK_PUBLIC, ...DELETE_BUCKET],
  ),
  {
    kind: 'public',
    label: 'public access to {key} in the bucket {bucket}',
    open: [
      'aws s3api put-object-acl|put-object --bucket {bucket} --key {key} --acl=public-*',
      'aws s3 cp|sync|mv * s3://{bucket}/{key} --acl=public-*',
    ],
    close: [
      'aws s3api put-object-acl --bucket {bucket} --key {key} --acl=private',
      'aws s3api delete-object --bucket {bucket} --key {key}',
      'aws s3 rm s3://{bucket}/{key}',
      BLOCK_PUBLIC,
      ...DELETE_BUCKET,
    ],
  },
  {
    kind: 'public',
    label: 'public access to the RDS instance {name}',
    open: 'aws rds modify-db-instance --db-instance-identifier {name} --publicly-accessible',
    close: [
      'aws rds modify-db-instance --db-instance-identifier {name} --no-publicly-accessible',
      'aws rds delete-db-instance --db-instance-identifier {name}',
    ],
  },
  {
    kind: 'public',
    label: 'public access to the snapshot {name}',
    open: [
      'aws ec2 modify-snapshot-attribute --snapshot-id {name} --operation-type=add --group-names=all',
      'aws rds modify-db-snapshot-attribute --db-snapshot-identifier {name} --values-to-add=all',
    ],
    close: [
      'aws ec2|rds delete-snapshot|delete-db-snapshot|reset-snapshot-attribute --snapshot-id|--db-snapshot-identifier {name}',
      'aws ec2 modify-snapshot-attribute --snapshot-id {name} --operation-type=remove',
      'aws rds modify-db-snapshot-attribute --db-snapshot-identifier {name} --values-to-remove=all',
    ],
  },
  {
    kind: 'instance',
    label: 'the EC2 instance[ {id}]',
    open: 'aws ec2 run-instances',
    close: 'aws ec2 terminate-instances|stop-instances --instance-ids {id...}',
  },
  {
    kind: 'instance',
    label: 'the RDS instance {name}',
    open: [
      'aws rds create-db-instance|create-db-instance-read-replica|restore-db-instance-from-db-snapshot --db-instance-identifier {name}',
      'aws rds restore-db-instance-to-point-in-time --target-db-instance-identifier {name}',
    ],
    close: 'aws rds delete-db-instance --db-instance-identifier {name}',
  },
  {
    kind: 'instance',
    label: 'the EKS cluster {name}',
    open: 'eksctl create cluster --name|-n {name}',
    close: 'eksctl delete cluster --name|-n {name}',
  },
  safeguard(
    'the logging of the CloudTrail trail {name}',
    'aws cloudtrail stop-logging --name {name}',
    'aws cloudtrail start-logging --name {name}',
  ),
  safeguard(
    'the GuardDuty detector {name}',
    'aws guardduty update-detector --detector-id {name} --no-enable',
    'aws guardduty update-detector --detector-id {name} --enable',
  ),
  {
    kind: 'schedule',
    label: 'the EventBridge rule {name}',
    open: 'aws events put-rule --name {name} --schedule-expression',
    close: 'aws events delete-rule|disable-rule --name {name}',
    unless: NOT_NAMED_AS_PASSING,
  },
];
