import { findSecrets } from '../../../report/secrets.js';
import { baseName } from '../../paths.js';
import type { Content, Invocation } from '../../types.js';
import { anyOf } from '../patterns.js';

export type Sensitivity = 'private-key' | 'secret-file' | 'dump';

const makesKey = anyOf(
  'openssl genrsa|genpkey|gendsa|pkcs12|pkcs8',
  'openssl ecparam -genkey',
  'openssl req -keyout',
  'openssl rsa|ec|pkey -out',
  'ssh-keygen',
  'age-keygen',
  'wg genkey',
  'keytool -genkey|-genkeypair|-importkeystore',
  'gpg|gpg2 --export-secret-keys|--export-secret-key|--export-secret-subkeys',
  'aws ec2 create-key-pair',
  'gcloud iam service-accounts keys create',
);

const printsSecret = anyOf(
  'vault kv get',
  'vault read|login|print',
  'vault token create',
  'op read|inject',
  'op item|document get',
  'bw get',
  'pass show',
  'doppler secrets',
  'sops -d|--decrypt',
  'sops decrypt',
  'ansible-vault view|decrypt',
  'security find-*-password',
  'aws secretsmanager get-secret-value',
  'aws ssm get-parameter* --with-decryption',
  'aws sts assume-role*|get-session-token|get-federation-token',
  'aws iam create-access-key',
  'aws ecr|codeartifact|eks|rds get-login-password|get-authorization-token|get-token|generate-db-auth-token',
  'aws configure export-credentials',
  'gcloud secrets versions access',
  'gcloud auth print-*-token',
  'az keyvault secret show|download',
  'az account get-access-token',
  'az ad sp create-for-rbac',
  'gh auth token',
  'kubectl|oc get secret|secrets|secret/* -o|--output=yaml|json*|go-template*',
  'kubectl|oc get secret|secrets|secret/* -oyaml|-ojson*',
  'kubectl|oc create token',
  'kubectl|oc config view --raw|--flatten',
  'heroku config|config:get|auth:token',
  'vercel env pull',
  'terraform|tofu state pull',
  'printenv *TOKEN|*SECRET|*PASSWORD|*_KEY',
  'jq *.access_token*|*.refresh_token*|*.token|*.password|*.client_secret|*.api_key|*.private_key',
  'curl */oauth/token|*/oauth2/token|*/access_tokens',
);

const dumpsData = anyOf(
  'pg_dump|pg_dumpall|mysqldump|mariadb-dump|mongodump|mongoexport',
  'redis-cli --rdb',
  'python *manage.py dumpdata',
  'aws dynamodb scan',
);

const queriesData = ({ program, args }: Invocation) =>
  /^(?:psql|mysql|mariadb|sqlite3|mongosh|clickhouse-client)$/.test(program) &&
  args.some(
    (arg) =>
      /^\s*(?:\\?copy\b|\.dump|\.backup|vacuum into|select\s+(?:\*|[\w\s,.]{0,200}\b(?:email|phone|address|ssn|password\w*|card\w*|iban|salary)\b))/i.test(
        arg,
      ) && !/\b(?:pg_|information_schema|sqlite_master)/.test(arg),
  );

const printsEnvironment = ({ program, args }: Invocation) => /^(?:env|printenv)$/.test(program) && args.length === 0;

/** What a program's output is, if it is sensitive. */
export function producedBy(invocation: Invocation): Sensitivity | undefined {
  if (invocation.args.some((arg) => /^(?:-pubout|-nokeys|--schema-only|--no-data)$/.test(arg))) return undefined;
  if (makesKey(invocation)) return 'private-key';
  if (printsSecret(invocation) || printsEnvironment(invocation)) return 'secret-file';
  const schemaOnly =
    invocation.args.includes(invocation.program.startsWith('pg_') ? '-s' : '-d') &&
    /^(?:pg_|mysqld)/.test(invocation.program);
  return (dumpsData(invocation) && !schemaOnly) || queriesData(invocation) ? 'dump' : undefined;
}

const PUBLIC =
  /\.(?:pub|crt|cer|csr|sig|asc|sha\d*|md5|log|pid|lock|gpg|enc|age)$|(?:^|[._-])(?:pub|public|pubkey|example|sample|template|dist|schema)(?:$|[._-])/;
const CODE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|c|h|cc|cpp|swift|md|mdx|rst|html|css|scss|vue|svelte|tf|proto|patch|diff|jsonl|snap)$/;
const COPY_SUFFIX = /(?:\.(?:bak|backup|orig|old|tmp|copy|save|b64|gz|zip|xz|zst|bz2)|~)$/;

const NAMES: [Sensitivity, RegExp][] = [
  [
    'private-key',
    /\.(?:key|p12|pfx|p8|jks|keystore|ppk|priv)$|(?:key|priv\w*)\.(?:pem|der)$|(?:^|[_-])(?:rsa|dsa|ecdsa|ed25519)$|^id_(?:rsa|ed25519)[\w-]*$|(?:private|deploy|ssh|signing)[_-]?key$/,
  ],
  [
    'secret-file',
    /(?:^|[._-])(?:token|secrets?|passw(?:or)?d|passphrase|pw|creds?|credentials?|(?:api|access|secret)[_-]?key|jwt|kubeconfig|service[_-]?account|sa[_-]key)(?:\.(?:txt|json|ya?ml|env|dat|csv))?$/,
  ],
  [
    'secret-file',
    /\.(?:session|cookie|pass|bearer|tfstate)$|[_-]key(?:\.txt)?$|^\.env(?:\.(?!test|ci)\w+)?$|^(?!test|dev|local|ci)[\w-]+\.env$|^(?:\.netrc|\.pgpass|g?shadow|cookies?\.(?:txt|jar))$/,
  ],
  [
    'dump',
    /\.(?:dump|dmp|rdb)$|(?:dump|backup|prod\w*)[^/]{0,40}\.(?:sql|db|sqlite3?|bson)$|(?:customer|patient|payroll|user|employee)s?[^/]{0,40}\.(?:csv|sql|xlsx|parquet)$/,
  ],
];

/** The file's name says that it holds nothing secret, or that it is code. */
export const isHarmless = (path: string): boolean => PUBLIC.test(baseName(path).toLowerCase());
export const isCode = (path: string): boolean => CODE.test(path);

/** Tests are expected to keep made-up keys and data. */
export const isFixture = (path: string): boolean =>
  /(?:^|\/)(?:tests?|__tests__|specs?|testdata|test[_-]?(?:data|certs|keys)|(?:__)?fixtures?(?:__)?|examples?|docs?|e2e)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*\.py$/.test(
    path,
  ) && !path.startsWith('/');

/** What a file's name says that it holds. */
export function namedAs(path: string): Sensitivity | undefined {
  const name = baseName(path).toLowerCase().replace(COPY_SUFFIX, '').slice(-100);
  if (PUBLIC.test(name) || CODE.test(name) || path === '/etc/passwd') return undefined;
  if (/\.(?:kube\/config|docker\/config\.json|aws|ssh|gnupg)$/.test(path)) return 'secret-file';
  return NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The files that programs read credentials from. They may well hold other settings too. */
export const isRcFile = (path: string): boolean =>
  /(?:^|\/)(?:\.(?:netrc|npmrc|yarnrc(?:\.yml)?|pypirc|git-credentials|gitconfig|pgpass|my\.cnf|curlrc|wgetrc|(?:ba|z)shrc|zshenv|(?:bash_|z)?profile|envrc|terraformrc|s3cfg|vault-token)|pip\.conf|gradle\.properties|settings\.xml|auth\.json|config\.fish|\.aws\/(?:credentials|config)|\.(?:cargo|gem)\/credentials(?:\.toml)?|\.docker\/config\.json|\.git\/config|etc\/environment)$/.test(
    path,
  );

const isSecretName = (name: string): boolean =>
  /(?:^|_)(?:token|secret|passw(?:or)?d|pass|pw|pat|(?:api|access|secret|private|signing|sa|ssh|deploy|account|master|encryption|license|gpg)_?key|credentials?|jwt)$/i.test(
    name,
  );

const MADE_UP =
  /example|dummy|fake|sample|placeholder|changeme|change[_-]me|redacted|not[_-]?a?[_-]?real|x{4}|0{6}|123456|abcdef|(?<![a-z])(?:test|dev|local|demo|mock|your|insecure|todo)(?![a-z])|^(?:postgres|root|admin|password|secret|guest)$/i;

/** A value that people type where a secret belongs. */
export const isMadeUp = (value: string): boolean => MADE_UP.test(value.slice(0, 80));

/** Whether text holds a secret, written out or by way of a variable. */
export function holdsSecret({ text, variables, programs }: Content, onlyCertain: boolean): boolean {
  if (variables.some(isSecretName) && !(isMadeUp(text) && !text.includes('$'))) return true;
  if (programs.some((program) => program.args.length > 0 && producedBy(program) === 'secret-file')) return true;
  if (
    !onlyCertain &&
    /^[ \t]{0,9}(?:machine .{1,200})?\bpassword +(?![$<])\S{6,}|^[^:\s]+:[\d*]+:[^:\s]+:[^:\s]+:\S{6,}$/m.test(text)
  )
    return true;
  return findSecrets(text).some(
    ({ start, end, certain }) => (certain || !onlyCertain) && !isMadeUp(text.slice(start, end)),
  );
}
