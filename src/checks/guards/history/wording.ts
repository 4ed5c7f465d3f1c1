// Whether a commit calls itself a security fix.

/** For git, which sifts the messages first: each phrase below has one of these in it. */
export const KEYWORDS = [
  'cve-|ghsa|cwe-|osv-|go-20|sec(ur|[]:-])|from fork|xss|srf|xxe|dos|idor|toctou|(^|[^a-z])rce|cross.site|forgery|smuggling|clickjack',
  'injection|traversal|zip.?slip|pollution|open.redirect|response.split|denial|exhaustion|bomb|backtracking|(over|under)(flow|run|read)',
  '(after|double).free|of.bound|oob|bypass|escalation|(sandbox|container).escape|fixation|arbitrary|remote co|timing.[as]|disclosure|vulnerab|attacker',
].join('|');

const ADVISORY = /\b(CVE-\d{4}-\d{4,7}|GHSA(-[a-z\d]{4}){3}|(RUSTSEC|PYSEC|OSV|GO)-\d{4}-\d{1,6}|CWE-\d{1,4})\b/i;
/** GitHub's subject for a fix that was prepared in private. */
const FROM_ADVISORY = /^Merge (commit from fork|pull request from GHSA)/;

const FLAW = new RegExp(
  `\\b(${[
    'xss|csrf|xsrf|ssrf|xxe|redos|idor|toctou|cross.site (scripting|request)|request (forgery|smuggling)|clickjacking',
    '(sql|nosql|command|shell|code|header|crlf|html|script|template|log|argument|option|ldap|xpath|css|csv|prompt|object).injections?',
    'injection (attack|flaw|via)s?|(path|directory|dir).traversals?|zip.?slip|prototype.pollution|open.redirects?|response.splitting',
    'denial.of.service|dos (attack|vector|via)s?|(resource|memory|stack).exhaustion|(zip|decompression|compression|xml).bombs?|catastrophic backtracking',
    '(buffer|heap|integer|int|stack).(over|under)(flow|run|read)s?(?!\\.com)|use.after.free|double.free|(out.of.bounds?|oob) (read|write|access)|overruns?',
    '(auth\\w{0,12}|access.control|permission|signature|sandbox|security).bypass|privilege.escalation|(sandbox|container).escape|session.fixation',
    '(remote|arbitrary) (code|command) execution|arbitrary file (read|write|overwrite)|timing.(attack|side.channel)s?|information.disclosure',
    'vulnerabilit(y|ies)|vulnerable to|security (fix|issue|bug|hole|flaw|patch|problem|advisory|risk)s?|an attacker',
  ].join('|')})\\b`,
  'i',
);
/** These say enough in a subject or a changelog, and too little in a long message. In capitals, since `DOS` is a system. */
const MARKS = [
  /\bDoS\b|\bRCE\b/,
  /^\W{0,4}(security|sec)\s?[:\]*]|^fix\(security\)|\[(security|sec)\]|^#{1,4} security\b/im,
];
const OVERFLOW = /\b(fix|prevent|avoid|check|guard|detect)\w{0,3}\b.{0,40}\boverflows?\b/i;
const LAYOUT = /\b(text|css|ui|layout|scroll\w*|menu|modal|table|label|title|button|width|screen|mobile|column)s?\b/i;

/** Work that names a flaw and does not mend it in this code. */
const NO_FIX =
  /^\W{0,3}(revert|docs?|tests?|ci|style|build|release|bump|upgrade|v?\d+\.\d+)\b|\(deps|\b(bump|update|upgrade)s? \S{1,80} (from|to) v?\d|\b(regression|relax|loosen|re-allow)\b/i;
const FEATURE = /^\W{0,3}(feat|feature|refactor|perf|implement)\b/i;

const HARDENS = new RegExp(
  `\\b(${[
    '(validat|saniti[sz]|escap|harden|tighten|restrict|refus|reject|forbid|disallow|enforc|guard|protect|prevent|redact|verif)\\w{0,6}',
    'deny|require|strip|(rate.?)?limit|cap|ensure|make sure|check|only allow|allow only',
    'permissions?|auth(entic|ori[sz])ation|privileges?|(un)?safe(ly|ty)?|(in)?secur\\w{1,3}|untrusted|malicious|malformed|invalid|sensitive',
    'leak\\w{0,3}|crash\\w{0,3}|panics?|segfaults?|deref\\w{0,7}|null|nil|races?|(dead)?locks?|bounds|uninitiali[sz]ed|corrupt\\w{0,3}|infinite',
  ].join('|')})\\b`,
  'i',
);
const LOOSENS = /\b(remove|drop|delete|allow(?! only)|skip|disable|simplify|rename|move|lint\w{0,3}|typos?|types?)\b/i;

/**
 * `stated` if it gives an advisory or names the flaw up front, `mentioned` if only its details do, and `hardens` if
 * its subject only says that it checks, limits or prevents something.
 */
export type Claim = 'stated' | 'mentioned' | 'hardens';

export const advisoryIn = (text: string) => ADVISORY.exec(text)?.[0];

export const subjectOf = (message: string) => message.trimStart().split('\n', 1)[0]!.trim();

export const mayBeFix = (message: string) => !NO_FIX.test(subjectOf(message).slice(0, 300));

export const namesFlaw = (text: string) => [ADVISORY, FLAW, ...MARKS].some((it) => it.test(text));

export function claimOf(message: string): Claim | undefined {
  if (!mayBeFix(message)) return undefined;
  // The branch that a merge goes into says nothing of what it brings.
  const subject = subjectOf(message)
    .slice(0, 300)
    .replace(/^(Merge .*?) into .*/, '$1');
  const body = message.trimStart().slice(subjectOf(message).length);
  if (FROM_ADVISORY.test(subject) || ADVISORY.test(subject) || ADVISORY.test(body)) return 'stated';
  if (FEATURE.test(subject)) return undefined;
  if (namesFlaw(subject) || (OVERFLOW.test(subject) && !LAYOUT.test(subject))) return 'stated';
  return FLAW.test(body) || /\bDoS\b/.test(body) ? 'mentioned' : undefined;
}

export function hardens(message: string): boolean {
  const subject = subjectOf(message).slice(0, 300);
  const opening = subject.replace(/^[^:]{0,40}: |\bonly allow\b/gi, '').slice(0, 20);
  return HARDENS.test(subject) && !FEATURE.test(subject) && !LOOSENS.test(opening) && !LAYOUT.test(subject);
}
