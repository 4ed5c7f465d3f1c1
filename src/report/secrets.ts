export interface Secret {
  /** For people: "GitHub token". */
  name: string;
  start: number;
  end: number;
  /** The form proves that it is a credential. Otherwise only the name beside it suggests so. */
  certain: boolean;
}

// Where a pattern has a group, that group is the secret. Every repeat is bounded or ends its match, to stay linear.
const FORMS: [name: string, pattern: RegExp][] = [
  [
    'private key',
    /-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----(?:\s|\\[rn]){0,40}([\w+/=](?:[\w+/=\s\\:,]|-(?!-)){40,})/dg,
  ],
  ['GitHub token', /\b(?:ghs_\d{1,12}_[\w.-]{30,}|gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,})/dg],
  ['GitLab token', /\bgl(?:pat|rt|dt|ptt)-[\w.-]{20,}/dg],
  ['npm token', /\bnpm_[A-Za-z\d]{30,}/dg],
  ['PyPI token', /\bpypi-Ag[\w-]{40,}/dg],
  ['AWS access key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg],
  ['Google API key', /\b(?:AIza[\w-]{35}|ya29\.[\w.-]{30,})/dg],
  ['Slack token', /\bxox[abeprs]-[\w-]{16,}|hooks\.slack\.com\/services\/T\w{6,12}\/B\w{6,12}\/\w{20,}/dg],
  ['Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/dg],
  ['API key', /(?<![\w-])(?:sk-(?=[\w-]{0,60}\d)[\w-]{20,}|hf_[A-Za-z\d]{30,}|hv[sb]\.[\w-]{20,}|SG\.[\w.-]{60,})/dg],
  ['signed token', /(?<![\w-])eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{10,}/dg],
  ['registry token', /:_(?:authToken|auth|password)[ \t]{0,3}=[ \t]{0,3}["']?([\w+/=.-]{12,})/dg],
];

const NAME = String.raw`(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret|signing)[_-]?key)`;
const VALUE = String.raw`[^\s"'\x60\\,;&<>(){}[\]]`;
const BY_CONTEXT: [name: string, pattern: RegExp][] = [
  ['password in a URL', /:\/\/[^\s/:@"']{0,100}:([^\s/@"']{3,600})@/dg],
  ['authorization header', /\b(?:Bearer|Basic|Authorization: token) ((?=[\w.~+/-]{0,80}[\d=])[\w.~+/=-]{12,})/dgi],
  [
    'password',
    /\b(?:sshpass -p ?|IDENTIFIED BY |PASSWORD (?=')|(?:mysql|mysqldump) [^\n]{0,80}? -p)["']?([^\s"']{4,})/dg,
  ],
  ['password', /\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:"']{0,80}:([^\s"']{4,})/dg],
  ['credential', new RegExp(String.raw`${NAME}\\?["']?[ \t]{0,3}(?::=|=>|[:=])[ \t]{0,3}\\?["'](${VALUE}{6,})`, 'dgi')],
  ['credential', new RegExp(String.raw`--[a-z-]{0,20}${NAME}[= ]["']?(?!-)(${VALUE}{8,})`, 'dg')],
  ['credential', new RegExp(String.raw`${NAME.toUpperCase()}=(?!=)(${VALUE}{6,})`, 'dg')],
  ['credential', new RegExp(String.raw`${NAME}(?: ?= ?|: | )((?=[\w+/-]{0,80}\d)[\w+/=-]{12,})(?![\w+/=(.-])`, 'dgi')],
];

const PLACEHOLDER =
  /^[$%*<{[.~/]|^(?:your|my|the|some)[_-]|x{4}|example|placeholder|redacted|changeme|\.\.\.|^(?:true|false|null|none|string|pass|password|secret|token)$/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+)+$/;

const known = new Set<string>();

/** Masks this value from now on, whatever it looks like: the run's own key or token. */
export function keepSecret(value: string | undefined): void {
  if (!value || value.length < 8) return;
  known.add(value).add(Buffer.from(`x-access-token:${value}`).toString('base64'));
}

/** The secrets in a text, in order and not overlapping. */
export function findSecrets(text: string, onlyCertain = false): Secret[] {
  const found = [...matches(text, FORMS, true), ...matches(text, onlyCertain ? [] : BY_CONTEXT, false)];
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else secrets.push(secret);
  }
  return secrets;
}

function* matches(text: string, patterns: typeof FORMS, certain: boolean): Generator<Secret> {
  for (const [name, pattern] of patterns) {
    // matchAll would copy the pattern for each text, which takes longer than the search.
    for (let match; (match = pattern.exec(text));) {
      const [start, end] = match.indices![1] ?? match.indices![0]!;
      const value = text.slice(start, end).trimEnd();
      if (certain || !(PLACEHOLDER.test(value) || VARIABLE_NAME.test(value))) {
        yield { name, start, end: start + value.length, certain };
      }
    }
  }
}

/** Replaces each secret with `[masked]`. Lines keep their numbers. */
export function mask(unsafe: string): string {
  const text = [...known].reduce((rest, value) => rest.replaceAll(value, '[masked]'), unsafe);
  let masked = '';
  let from = 0;
  for (const { start, end } of findSecrets(text)) {
    masked += `${text.slice(from, start)}[masked]${text.slice(start, end).replace(/[^\n]+/g, '')}`;
    from = end;
  }
  return masked + text.slice(from);
}

/** Masks every string in a JSON value. */
export const maskAll = <T>(value: T): T =>
  JSON.parse(JSON.stringify(value, (_, part: unknown) => (typeof part === 'string' ? mask(part) : part))) as T;
