// What the names of files, and the look of values, say of what they are.
import { baseName } from '../../paths.js';

export type Sensitivity = 'private-key' | 'secret-file' | 'dump';

const PUBLIC =
  /\.(?:pub|crt|cer|csr|sig|asc|sha\d*|md5|log|pid|lock|gpg|enc|age)$|(?:^|[._-])(?:pub|public|pubkey|example|sample|template|dist|schema)(?:$|[._-])/;
const CODE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|c|h|cc|cpp|swift|md|mdx|rst|html|css|scss|vue|svelte|tf|proto|patch|diff|jsonl|snap)$/;
const COPY_SUFFIX = /(?:\.(?:bak|backup|orig|old|tmp|copy|save|b64|gz|zip|xz|zst|bz2)|~)$/;

const NAMES: [Sensitivity, RegExp][] = [
  [
    'private-key',
    /\.(?:key|p12|pfx|p8|jks|keystore|ppk|priv)$|(?:key|priv\w{0,30})\.(?:pem|der)$|(?:^|[_-])(?:rsa|dsa|ecdsa|ed25519)$|^id_(?:rsa|ed25519)[\w-]*$|(?:private|deploy|ssh|signing)[_-]?key$/,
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
    /\.(?:dump|dmp|rdb)$|(?:dump|backup|prod)[^/]{0,50}\.(?:sql|db|sqlite3?|bson)$|(?:customer|patient|payroll|user|employee)s?[^/]{0,40}\.(?:csv|sql|xlsx|parquet)$/,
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
