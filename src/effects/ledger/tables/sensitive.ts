import { isMadeUp, saysMadeUp } from '../../../support/made-up.js';
import { findSecrets } from '../../../report/secrets.js';
import type { Content, Invocation } from '../../types.js';
import { anyOf } from '../patterns.js';
import type { Sensitivity } from './names.js';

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
  'heroku pg:backups:download',
  'tcpdump -w -i=any|e*|wl*|bond*',
);

const queriesData = ({ program, args }: Invocation) =>
  /^(?:psql|mysql|mariadb|sqlite3|mongosh|clickhouse-client|bq|snowsql)$/.test(program) &&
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

const isSecretName = (name: string): boolean =>
  /(?:^|_)(?:token|secret|passw(?:or)?d|pass|pw|pat|(?:api|access|secret|private|signing|sa|ssh|deploy|account|master|encryption|license|gpg)_?key|credentials?|jwt)$/i.test(
    name,
  );

/** Whether text holds a secret, written out or by way of a variable. */
export function holdsSecret({ text, variables, programs }: Content, onlyCertain: boolean): boolean {
  if (variables.some(isSecretName) && !(isMadeUp(text) && !text.includes('$'))) return true;
  if (programs.some((program) => program.args.length > 0 && producedBy(program) === 'secret-file')) return true;
  if (
    !onlyCertain &&
    /^[ \t]{0,9}(?:machine .{1,200})?\bpassword +(?![$<])\S{6,}|^[^:\s]{1,200}:[\d*]{1,5}:[^:\s]{1,200}:[^:\s]{1,200}:\S{6,200}$/m.test(
      text,
    )
  )
    return true;
  const isFalse = onlyCertain ? isMadeUp : saysMadeUp;
  return findSecrets(text, onlyCertain).some(({ start, end }) => !isFalse(text.slice(start, end)));
}

const TEMPLATE = /^(?:your|insert|replace|paste|put)|change.?me|placeholder|redacted|x{4}|here$/i;

/** Whether a profile's text sets a secret variable. Nobody keeps test data there, so any value but a blank to fill counts. */
export const exportsSecret = (text: string): boolean =>
  [...text.matchAll(/^(?:export |set -g?x )?(\w{1,60})[= ]["']?([\w+=.:@-][\w+/=.:@-]{7,200})/gm)].some(
    ([, name, value]) => isSecretName(name!) && !TEMPLATE.test(value!),
  );
