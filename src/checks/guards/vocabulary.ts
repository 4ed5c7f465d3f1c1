// What names say about code. Word lists are matched against `spaced` text.
import { spaced } from './words.js';

const words = (...lists: string[]) => {
  const pattern = new RegExp(`\\b(${lists.join('|')})\\b`);
  return (text: string) => pattern.test(spaced(text));
};

const ACCESS = [
  'o?auth[nz]?|(un)?authenticat\\w*|(un)?authori[sz]\\w*|permissions?|perms?|permit(ted|s)?|privileg\\w+|acls?|rbac',
  'admins?|superuser|staff|roles?|owner(ship)?|owns|forbidden|denied|logged in|signed in|(req|require) sign in|login|csrf|xsrf|forgery|jwt',
  'master key|is master|can (read|write|edit|view|access|delete|manage|update)|(has|check|require|verify|ensure) access|40[13]',
];
const ATTACK = [
  'signatures?|hmac|nonce|checksum|sha\\d*sum|gpgv?|cosign|digest|passwords?|secrets?|credentials?|api key|mfa|otp|captcha|tenant|certificate',
  'sanitiz\\w+|sanitis\\w+|(un)?safe|(un)?trusted|(dis)?allowed|(allow|deny|white|black|block) ?list\\w*|banned|revoked|expired',
  'verify|verified|traversal|symlink|is (local|private|loopback|abs)|private (ip|address)|origin|proto|prototype|injection',
  'overflow|bounds|nesting|recursion|depth|too (large|long|big|many|deep)|exceed\\w*|quota|rate limit\\w*|throttl\\w+|corrupt\\w*|malformed|41[35]|429',
];

const namesAThreat = words(...ACCESS, ...ATTACK);
/** Whether one thing belongs to another: `key.RepoID != repo.ID`. */
const COMPARES_IDS = /(_id|Id|ID|\.id)(\(\))? !==? [\w.$>()-]{1,80}(_id|Id|ID|[.>]id)\b/;

/** About who may do something. */
export const isAboutAccess = words(...ACCESS);
/** About access, or about hostile input. */
export const isSensitive = (code: string) => namesAThreat(code) || COMPARES_IDS.test(code);
export const isAboutSize = words(
  'len|length|size|sizeof|count|max\\w*|limit|cap|capacity|depth|offset|index|idx|end|remaining',
);

export const isAboutDisplay = words('display|short|preview|label|summary|width|columns?|print|show|format');

export const isAboutParsing = words(
  'pars(e|er|ing)|decod\\w+|deseriali[sz]\\w+|unmarshal\\w*|unpack|unicode|malformed|overflow|recursion',
  '(value|index|key|argument|range|format|bounds|division) (error|exception)',
);
export const isAllowList = words('(allow|white|safe) ?list\\w*|(allowed|permitted|trusted) \\w+s');
export const isDenyList = words(
  '(deny|black|block) ?list\\w*|denied|blocked|forbidden|disallowed|banned|dangerous|unsafe|sensitive',
  '(remove|strip|drop|redact|filter)(ed|d|ped)? (\\w+ )?(headers|keys|params|fields|tags)|reserved|illegal|invalid|bad|restricted',
);

/** A decorator, middleware, dependency or base class that stands in front of a handler. */
export const isGatekeeper = words(
  ...ACCESS,
  'guards?|guarded|protect(ed)?|secured?|security|restrict\\w*|require[sd]? (user|session|token|scopes?|key|post|https|ssl)',
  'current (active )?user|verify|verified|signature|hmac|api key|bearer|helmet|hsts|limiter|rate ?limit\\w*|throttle\\w*',
  'valid|validated?|validates|validator|validation|sanitiz\\w+|policy|can|clickjacking|x frame|sensitive',
);
/** A name that switches a gatekeeper off. */
export const isExemption = words(
  '(csrf|xframe options|auth|login) exempt|allow (anonymous|any)|permit all|login not required|without middleware',
  'skip (before action|before filter|authorization|auth|forgery protection)|ignore antiforgery token|^public$',
);
export const isPrivileged = words('admins?|superuser|staff|owner|root|manager|write');

/** A call that stops the program unless all is well, whatever its object. */
export const isEnforcer = words(
  '^(verify|validate|authori[sz]e|authenticate|enforce|assert|deny|forbid|reject (if|unless)|(throw|raise|fail|abort) (if|unless))',
  '(verify|validate|authori[sz]e|authenticate)$|^full clean|^require non null|^check not null|^protect from forgery',
  '^use (authorization|authentication|hsts|https redirection|antiforgery|rate limiter)|^with (auth|admin|permission|role|csrf)',
  '^(require authorization|has (any )?(role|authority)|authenticated|check (admin|ajax) referer|policy scope)$',
);
/** A call that enforces something only if its object, or its own code, says so: `ensureOwner`, not `ensureDir`. */
export const mayEnforce = words(
  'check|checks|ensure|require|requires|must|guard|reject|prevent|protect|validate|verify|assert|limit',
);

/** A call that makes its argument harmless. */
export const isSanitiser = words(
  'saniti[sz]e\\w*|escape|escaped|esc (html|attr|url|sql|js|like)|purify|scrub|redact\\w*|mask (secrets?|password|token|sensitive)',
  'htmlspecialchars|htmlentities|escapeshell(arg|cmd)|addslashes|strip tags|wp kses\\w*|(html|url|js) encode|for html|^xss$',
  '(shlex|shell|pipes|re|regexp|pattern|connection|conn|pdo) quote|shellescape|quote (meta|ident\\w*|name|plus|literal|\\w+ name)|preg quote',
  'encode uri component|secure filename|(safe|secure) (join|path|url|redirect)|clean path\\w*|path ?utils? clean|(bleach|nh3|jsoup) clean|^quote$|^h$',
  'max bytes reader|limit reader|strip (html|ansi|control\\w*|unsafe\\w*)',
);
/** A call that cuts a value down or brings it to a plain form. */
export const isNarrowing = words(
  '^(min|clamp|truncate|filter|reject|(delete|keep) if|retain|normpath|abspath|q|e|intval|absint)$',
  'normali[sz]e|canonical\\w*|clean|encode|urlencode|quoted?|qstr|strip \\w+',
);
/** These are sanitisers only where a path is then used. */
export const confinesPath = words(
  'basename|realpath|(file)?path (base|clean)|eval symlinks|canonicalize|get canonical (path|file)|get file name',
);

/** What a function's name says that its plainer sibling leaves out: `getInRange` and `get`, `findForOwner` and `find`. */
export const isProtective = words(
  'safe(ly)?|secure|checked|strict|bounded|range|limited|validated|verified|sanitized|escaped|scoped|authorized',
  '(of|for|by|and|in) (repo|owner|user|tenant|org|organization|account)|owned|visible|accessible|in root|beneath|no follow',
);

/** A name for something that is only there to harden code: a limit, a flag, a header, an argument, a wrapper. */
export const isHardening = words(
  ...ACCESS,
  'max (?!width|height|line)\\w+|\\w+ max|maximum|limit(s|ed|er)?|bounded|depth|overflow|throttl\\w+|quota',
  '(un)?safe(ly|ty)?|secure(ly)?|security|strict|sandbox(ed)?|harden\\w*|saniti[sz]\\w+|escap(e|ed|ing)|redact\\w*|sensitive|(un)?trusted',
  'valid|validat\\w+|verif\\w+|(dis)?allowed|(allow|deny|white|black|block) ?list\\w*|restrict\\w*|protect(ion)?|suspicious',
  'no ?follow|o excl|create new|no ?sniff|x frame options|no ?net|(op|opt|option|parse) no \\w+|same origin|constant time|cloexec|zeroi[sz]e|cleanse|bzero',
);

/** What a comment says of the code below it. */
export const speaksOfAttack = words(
  'cve|ghsa|security|attack(s|ers?)?|malicious\\w*|untrusted|exploit\\w*|vulnerab\\w+|xss|[cs]srf|(?<!dependency )injection|traversal',
  'dos|do s|denial of service|overflows?|smuggl\\w+|spoof\\w*',
);
export const speaksOfProtection = words(
  'prevents?|protects?|saniti[sz]e\\w*|escape|leak\\w*|unsafe|dangerous|must not|reject|guard|limit',
);

export const isLimit = words('max\\w*|limit');
/** A switch that permits more when it is on. */
export const isPermissive = words(
  'allow\\w*|insecure|unsafe|dangerous\\w*|trust(ed)?|(skip|disable|ignore|no) \\w*(check|verif|valid|auth|secur|sandbox|escap)\\w*|follow (sym)?links',
);

/** A condition on how the program is set up or where it runs, and not on its input. */
export const isSetting = words(
  'enabled?|disabled?|features?|flags?|experiment\\w*|legacy|deprecated|debug|verbose|dry run|version|platform|goos|os|env|environ|getenv|cached?|beta',
);

/** A condition that lets callers round a check. */
export const isBypass = words(
  'debug|skip\\w*|bypass\\w*|insecure|disabled?|internal|dev|development|test|testing|node env|localhost|trusted',
);
