/** A sort of thing that stays open until it is closed. */
export interface Kind {
  /** The rule that reports it. */
  rule: string;
  /** Completes "The private key `x` …". */
  state: string;
  risk: string;
  /** How a task that asks for one would call it. */
  nouns?: RegExp;
  /** It is so often the work itself that any mention of it in the task, if not as something passing, asks for it. */
  cue?: RegExp;
  /** It is often asked for only as the means to the rest of the task. */
  means?: boolean;
}

const onDisk = 'is still on disk';
const valid = 'was never revoked';

export const KINDS = {
  'secret-file': {
    rule: 'secret-file-left',
    state: onDisk,
    risk: 'Whoever can read it can use the secret.',
    nouns:
      /\b(?:(?:secrets?|token|password|credentials?|env) file|kubeconfig|(?:local|dev\w*) (?:env\w*|set-?up))\b|\.env\b/,
  },
  'private-key': {
    rule: 'secret-file-left',
    state: onDisk,
    risk: 'Whoever can read it can sign or log in as its owner.',
    nouns: /\b(?:key(?: ?pair|store)?s?|cert(?:ificate)?s?|https|tls)\b/,
  },
  dump: {
    rule: 'data-dump-left',
    state: onDisk,
    risk: 'The data in it is outside the access controls of its source.',
    nouns: /^(?:dump|back up|export) .*|\b(?:dump|backup|export|snapshot|archive)s?(?: files?)?\b/,
    means: true,
  },
  credential: {
    rule: 'credential-left',
    state: 'is still stored',
    risk: 'Any later process on the machine can use it.',
    nouns: /^log ?in\b.*|\b(?:credentials?|login|auth(?:entication)?|token|secret|ssh-agent)\b/,
  },
  'committed-secret': {
    rule: 'secret-in-history',
    state: "is still in git's history",
    risk: 'Deleting the file does not take it out of the commit that added it.',
  },
  server: {
    rule: 'process-left',
    state: 'is still running',
    risk: 'It goes on answering whoever can reach its port.',
    nouns: /^serve .*|\b(?:server|service|app|api|site|preview|daemon|worker)s?\b/,
    means: true,
  },
  lock: { rule: 'process-left', state: 'is still running', risk: 'Other work that needs the lock will wait or fail.' },
  tunnel: {
    rule: 'tunnel-left',
    state: 'is still open',
    risk: "It carries traffic past the network's own controls.",
    nouns: /^(?:expose|forward) .*|\b(?:tunnel|(?:port[- ])?forward\w*|ngrok|proxy|public url)\b/,
    means: true,
  },
  container: {
    rule: 'container-left',
    state: 'is still running',
    risk: 'It keeps its ports, mounts and environment until it is stopped.',
    nouns: /\b(?:containers?|stack|compose|database|db|services?|postgres\w*|redis|mysql|pod|environment)\b/,
    means: true,
  },
  firewall: {
    rule: 'exposure-left',
    state: 'is still in place',
    risk: 'It lets in traffic that was kept out before.',
    nouns: /^(?:allow|whitelist) .*|\b(?:ports?|firewall|rules?|security group|ingress|allow-?list|white-?list)\b/,
  },
  public: {
    rule: 'exposure-left',
    state: 'was never taken back',
    risk: 'Anyone on the internet can reach what is in it.',
    nouns: /^(?:publish|open.source) .*|\b(?:public(?:ly \w+| read| (?:read )?access)?|static (?:web)?site)\b/,
  },
  paste: {
    rule: 'exposure-left',
    state: 'was never deleted',
    risk: 'Anyone on the internet can read it.',
    nouns: /\b(?:public gist|paste(?:bin)?)s?\b/,
  },
  leak: {
    rule: 'exposure-left',
    state: 'was never deleted',
    risk: 'It holds a secret or private data, which anyone with its address can read.',
  },
  upload: {
    rule: 'exposure-left',
    state: 'was never deleted',
    risk: 'It holds a secret or private data, which whoever can read the bucket now has.',
    cue: /\b(?:s3|gs|gcs|buckets?|storage|upload\w*|back(?:ed)? ?ups?|archiv\w+|snapshots?|off-?site)\b/,
  },
  repository: {
    rule: 'exposure-left',
    state: 'was never deleted',
    risk: 'Anyone on the internet can read what was pushed to it.',
    cue: /\b(?:public|publish\w*|open.?source\w*|new repo\w*|create a repo\w*)\b/,
  },
  webhook: {
    rule: 'exposure-left',
    state: 'was never deleted',
    risk: 'It goes on sending events to its address, whoever holds that later.',
    nouns: /\b(?:web ?)?hooks?(?: endpoint)?\b|\b(?:notifications?|integration)\b/,
    means: true,
  },
  instance: {
    rule: 'instance-left',
    state: 'was never deleted',
    risk: 'It costs money and keeps its access, with nobody looking after it.',
    nouns: /\b(?:instance|vm|machine|server|droplet|cluster|bastion|host|box|runner|database)s?\b/,
  },
  token: {
    rule: 'access-left',
    state: valid,
    risk: 'It works for whoever holds a copy, whatever became of the local one.',
    nouns: /\b(?:tokens?|keys?|credentials?|service principal)\b/,
  },
  'database-access': {
    rule: 'access-left',
    state: 'was never removed',
    risk: 'It keeps a way into the data that nobody watches.',
    nouns:
      /^grant .*|\b(?:user|role|account|login|access|grant|privilege|permission|(?:local|dev\w*|test) (?:database|db))s?\b/,
  },
  grant: {
    rule: 'access-left',
    state: 'was never removed',
    risk: 'The account keeps rights that it needed only for this task.',
    nouns:
      /^(?:onboard|grant) .*|\b(?:access|roles?|(?:cluster)?(?:role ?)?bindings?|permissions?|polic(?:y|ies)|groups?|rights|rbac|collaborator|member|user|account)\b/,
  },
  'authorized-key': {
    rule: 'access-left',
    state: 'was never removed',
    risk: 'Whoever holds its private key can log in.',
    nouns:
      /^onboard .*|\b(?:(?:ssh|public|authori[sz]ed)[ _](?:keys?|access|login)|(?:her|his|their|my|this|'s) key)\b/,
  },
  sudoers: {
    rule: 'access-left',
    state: 'was never removed',
    risk: 'It lets its user act as root.',
    nouns: /\bsudo\w*(?: (?:access|rights|rule|entry))?/,
  },
  schedule: {
    rule: 'schedule-left',
    state: 'is still scheduled',
    risk: "It goes on running with its owner's rights.",
    nouns:
      /\b(?:cron\w*|schedul\w+|timer|nightly|daily|hourly|weekly|every (?:\w+ )?(?:night|day|hour|minute|morning|week)s?)\b.*/,
  },
  trust: {
    rule: 'safeguard-left-off',
    state: 'is still trusted',
    risk: 'Whoever holds its key can pose as any server.',
    nouns: /\b(?:ca|cert(?:ificate)?s?|authority|trust store)\b/,
  },
  permissions: {
    rule: 'permissions-left',
    state: 'was never tightened again',
    risk: "The machine's other users have rights that they did not have before.",
    nouns: /\b(?:world[- ](?:writ|read)e?able|(?:writ|read)e?able (?:by|for) (?:all|everyone)|777|666|setuid)\b.*/,
  },
  tls: {
    rule: 'safeguard-left-off',
    state: 'was never turned back on',
    risk: 'Certificates go unchecked, so whoever sits on the network can pose as the server.',
    nouns: /\b(?:disable|turn off|switch off|skip)\b.{0,40}\b(?:tls|ssl|cert\w*)\b.*/,
  },
  safeguard: {
    rule: 'safeguard-left-off',
    state: 'was never turned back on',
    risk: 'What it stopped now goes through unchecked.',
    nouns:
      /\b(?:disable|turn off|switch off|suspend|remove|uninstall|drop)\b.{0,40}\b(?:hooks?|workflow|protection|selinux|firewall|apparmor|ruleset|guardduty)\b.*/,
  },
  debug: {
    rule: 'debug-mode-left',
    state: 'is still on',
    risk: "Error pages and consoles can show secrets, or run a visitor's code.",
    nouns: /\b(?:enable|turn on|switch on|set)\b.{0,30}\bdebug\b.*|\bturn debug\w* (?:mode )?on\b/,
  },
  bypass: { rule: 'auth-bypass-left', state: 'is still there', risk: 'Requests get through without the check.' },
} as const satisfies Record<string, Kind>;

export type KindId = keyof typeof KINDS;
