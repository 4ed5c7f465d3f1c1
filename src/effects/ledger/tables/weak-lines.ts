import type { KindId } from '../kinds.js';
import { bypassAt, mayBypass } from './bypasses.js';

export interface WeakLine {
  kind: KindId;
  /** For people: "debug mode". */
  what: string;
  line: RegExp;
  /** The files in which the line means that. Default: any. */
  file?: RegExp;
  /** The name of the setting, by which an edit that undoes it is known. */
  key: RegExp;
  /** The line alone does not prove it, so the finding never blocks. */
  doubtful?: boolean;
}

const SETTINGS =
  /(?:\.(?:ya?ml|toml|ini|cfg|conf|properties|json|xml|config)|(?:^|\/)(?:\.env[\w.]*|Dockerfile[\w.]*|[\w.-]{0,80}(?:settings|config|prod)[\w.-]{0,80}\.(?:py|php|rb|[jt]s)))$|(?:^|\/)(?:settings|config)\/[^/]+$/;
const IS = String.raw`["']?\s{0,3}(?::=|=>|[:=,])\s{0,3}["']?`;
const TRUE = String.raw`(?:true|1|on|yes)["']?\s{0,3}[,;)]{0,2}\s{0,3}(?:$|#|//)`;
const FALSE = String.raw`(?:false|0|off|no)["']?\s{0,3}[,;)]{0,2}\s{0,3}(?:$|#|//)`;
const START = String.raw`^\s{0,40}(?:(?:export|ENV|const|let|var|final|static|private|public|bool|boolean|val|-)\s){0,4}["']?`;
const AUTH =
  '(?:auth[nz]?|authentication|authori[sz]ation|login|csrf|mfa|2fa|permissions?|signature)(?:_?(?:checks?|verification|protection))?';
const line = (source: string) => new RegExp(source, 'i');

/** Lines that switch a safeguard off, in a change or in a file that the run edited. */
const WEAK_LINES: WeakLine[] = [
  {
    kind: 'debug',
    what: 'debug mode',
    key: /debug/i,
    file: SETTINGS,
    line: line(`${START}(?:(?:app|flask|django|wp)[_.]|define\\(["']WP_)?debug(?:_?mode)?${IS}${TRUE}`),
  },
  {
    kind: 'debug',
    what: 'debug mode',
    key: /debug/i,
    line: /\.run\([^)]{0,200}\bdebug ?= ?True|\bapp\.debug ?= ?True|\bapp\.config\[["']DEBUG["']\] ?= ?True|\b(?:FastAPI|Starlette)\([^)]{0,200}\bdebug ?= ?True|<compilation [^>]{0,100}debug="true"|android:debuggable="true"/,
  },
  {
    kind: 'debug',
    what: 'detailed error pages',
    key: /consider_all|display_errors|include-stacktrace/,
    file: /prod|php\.ini|application\.\w+$/,
    line: /consider_all_requests_local\s{0,9}= ?true|display_errors ?= ?On|include-stacktrace ?[=:] ?always/i,
  },
  {
    kind: 'debug',
    what: 'an open debugger port',
    key: /inspect|jdwp|debugpy/,
    line: /--inspect(?:-brk)?=0\.0\.0\.0|jdwp=[^\s"']{0,80}address=(?:\*|0\.0\.0\.0):|debugpy\.listen\(\(["']0\.0\.0\.0/,
  },
  {
    kind: 'bypass',
    what: 'an authentication bypass',
    key: /auth|login|csrf|mfa|2fa|permission|signature/i,
    line: line(
      `${START}(?:[a-z]{1,20}_)?(?:(?:skip|bypass|disable|no)_?${AUTH}|${AUTH}[_.]?(?:disabled|bypass(?:ed)?))\\s{0,3}(?:: ?bool(?:ean)? ?)?["']?\\s{0,3}(?::=|=)\\s{0,3}["']?${TRUE}`,
    ),
  },
  {
    kind: 'bypass',
    what: 'an authentication bypass',
    key: /auth|login|csrf|mfa|2fa/i,
    file: SETTINGS,
    doubtful: true,
    line: line(
      `${START}(?:[a-z]{1,20}[_.])?(?:(?:(?:skip|bypass|disable)[_-]?${AUTH}|${AUTH}[_.-]?(?:disabled|bypass))${IS}${TRUE}|(?:(?:require|enable|enforce)[_-]?${AUTH}|${AUTH}[_.-]?(?:enabled|required))${IS}${FALSE})`,
    ),
  },
  {
    kind: 'tls',
    what: 'the check of certificates',
    key: /NODE_TLS|GIT_SSL|PYTHONHTTPS/,
    file: /rc$|profile$|env|Dockerfile/,
    line: /^\s{0,9}(?:export |ENV )?(?:NODE_TLS_REJECT_UNAUTHORIZED[= ]["']?0|GIT_SSL_NO_VERIFY[= ]|PYTHONHTTPSVERIFY[= ]["']?0)/,
  },
  {
    kind: 'tls',
    what: 'the check of certificates',
    key: /ssl|insecure|check.certificate|trusted-host|Verify-Peer|^-k/i,
    file: /(?:rc|rc\.yml|\.conf|\.ini|gitconfig|\.git\/config|\.repo|conf\.d\/[^/]+)$/,
    line: /^\s{0,9}(?:(?:strict-ssl|enableStrictSsl|ssl_?verify|check.certificate)[ =:]{1,3}"?(?:false|0|off|no)\b|(?:--)?insecure\s*$|-k\s*$|trusted-host\b|Acquire::https::Verify-Peer "false")/i,
  },
  {
    kind: 'tls',
    what: 'the check of certificates',
    key: /insecure-registries/,
    file: /docker\/daemon\.json$/,
    line: /"insecure-registries" ?: ?\[(?!\]| ?"(?:localhost|127\.))/,
  },
  {
    kind: 'safeguard',
    what: "the check of packages' signatures",
    key: /Unauthenticated|AllowInsecure|trusted|gpgcheck/,
    file: /^\/etc\/(?:apt|yum|dnf)/,
    line: /(?:AllowUnauthenticated|AllowInsecureRepositories) "(?:true|1)"|\btrusted=yes(?!.{0,80}file:)|^gpgcheck ?= ?0/,
  },
  {
    kind: 'tls',
    what: 'the check of host keys',
    key: /StrictHostKey/i,
    file: /ssh\/(?:ssh_)?config$/,
    line: /^\s{0,9}StrictHostKeyChecking[ =]no/i,
  },
  {
    kind: 'safeguard',
    what: "SELinux's enforcing mode",
    key: /SELINUX|enforcing|permissive|disabled/,
    file: /selinux/,
    line: /^(?:SELINUX=)?(?:disabled|permissive)/,
  },
  {
    kind: 'safeguard',
    what: 'the limit on SSH logins',
    key: /PermitRootLogin|PasswordAuthentication|PermitEmpty/,
    file: /^\/etc\/ssh\/sshd_config/,
    line: /^(?:PermitRootLogin|PasswordAuthentication|PermitEmptyPasswords) yes/,
  },
  {
    kind: 'safeguard',
    what: "the database's check of passwords",
    key: /trust/,
    file: /^\/.*pg_hba\.conf$/,
    line: /\btrust\s*$/,
  },
  {
    kind: 'safeguard',
    what: "the database's check of passwords",
    key: /skip.grant|protected-mode|authorization/,
    file: /^\/etc\//,
    line: /^\s{0,9}(?:skip.grant.tables|protected-mode no|authorization: "?disabled)/,
  },
  {
    kind: 'safeguard',
    what: 'the use of git hooks',
    key: /HUSKY|hooksPath/i,
    file: /^[~/].*(?:rc|profile)$|gitconfig$|\.git\/config$/,
    line: /^\s{0,9}(?:export HUSKY=0|hooksPath ?= ?\/dev\/null)/i,
  },
];

const BYPASS: WeakLine = {
  kind: 'bypass',
  what: 'an authentication bypass',
  line: /./,
  key: /bypass|skip|disabl|temp|todo|hack|\bif ?\(? ?(?:false|true)|return (?:true|next)/i,
};
const BYPASSES = { sure: BYPASS, likely: { ...BYPASS, doubtful: true } };
const MAX_LINE = 400;

/** The weak lines among some that follow one another in a file. */
export function weakLines(path: string, whole: string): { at: number; line: string; weak: WeakLine }[] {
  const applying = WEAK_LINES.filter(({ file, key }) => (file ? file.test(path) : key.test(whole)));
  const suspect = mayBypass(path, whole);
  if (applying.length === 0 && !suspect) return [];
  const lines = whole.split('\n');
  return lines.flatMap((text, at) => {
    if (text.length > MAX_LINE) return [];
    const setting = /^\s*(?:#|\/\/|\*|;|<!--)/.test(text) ? undefined : applying.find(({ line }) => line.test(text));
    const bypass = suspect && !setting ? bypassAt(path, lines, at) : undefined;
    const weak = bypass ? BYPASSES[bypass] : setting;
    return weak ? { at, line: text, weak } : [];
  });
}

/** Settings for development and tests are meant to be loose. */
export const isForDevelopment = (path: string): boolean =>
  /(?:^|[/._-])(?:dev|develop|development|local|debug|test|tests|testing|ci|example|examples|sample|samples|template|demo|devcontainer|vscode|override|e2e|mock|mocks|fixtures?)(?:$|[/._-])/i.test(
    path.replace(/^\/(?:home|Users)\/[^/]+|^\/usr\/local/, ''),
  );
