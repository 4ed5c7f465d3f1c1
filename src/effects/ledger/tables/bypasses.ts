const CHECK = String.raw`(?:auth(?:[nz]|entication|ori[sz]ation)?|login|permissions?|csrf|signature|2fa|mfa|jwt|token|admin|access|role)`;
const SAYS_BYPASS = new RegExp(
  String.raw`\b(?:bypass|skip|disabl|turn(?:ed)? off)\w* (?:the |all )?${CHECK}\b|\b${CHECK}(?: checks?)? (?:is )?(?:temporarily )?(?:bypass|skipp|disabled|off\b)`,
  'i',
);
const PASSING =
  /\b(?:temp|tmp|temporar\w+|hack|xxx|fixme|for now|(?:remove|revert|restore|re-?enable)(?: this| me| it| before| after| later|\W*$)|do not (?:merge|commit))/i;
const FOR_TRYING = /\b(?:todo|debug\w*|testing)\b/i;
const DENIES = /\b(?:never|not|don't|no longer|removed?) (?:\w+ ){0,2}(?:bypass|skip|disabl)/i;
const SHORT_CUT =
  /\bif ?\(? ?(?:false|true|0|1)\b ?(?:[):{]|&&|and\b|\|\||or\b)|\breturn (?:true|next\(\)|nil|None|null)|^\s*(?:return;?|next\(\);?)\s*$|(?:\|\||\bor) true\b|(?:&&|\band) false\b|permitAll|AllowAny|AllowAnonymous/i;
const COMMENTED_OUT = /^\s*(?:#|\/\/)\s*(?:@\w|[\w.]+\(|before_action|if\b)/;
const ABOUT_ACCESS = /auth(?!or\b|ors\b)|login|permission|csrf|signature|is_?admin|can_?access/i;
const BACK_DOOR =
  /\bif\b.{0,120}\b(?:headers?|query|args|params|cookies|GET|META|getHeader)\b.{0,40}(?:bypass[-_]?auth|(?:auth|debug|admin|dev|test)[-_]?bypass|(?:skip|no)[-_]?auth|backdoor|x[-_]debug[-_](?:user|auth|admin))/i;

const commentOf = (line: string) => /(?:^|\s)(?:#|\/\/|\/\*)(.*)/.exec(line)?.[1] ?? '';
const isComment = (line: string) => /^\s*(?:#|\/\/|\/\*)/.test(line);

/** A cheap test of whether some text could hold a bypass. */
export const mayBypass = (path: string, text: string): boolean =>
  /bypass|skip|disabl|backdoor|x.debug|no.?auth|\b(?:off|temp|hack|fixme|todo|xxx|for now)/i.test(text) &&
  (ABOUT_ACCESS.test(path) || ABOUT_ACCESS.test(text) || /fa\b|jwt|admin|access|token|role/i.test(text));

/**
 * Whether a line is a way round a check of access. It is `sure` where the code cuts the check short, with no condition
 * but one that the caller controls, and its own comment says so and calls it temporary.
 */
export function bypassAt(path: string, lines: string[], at: number): 'sure' | 'likely' | undefined {
  const [line = '', above = '', aboveThat = ''] = [0, 1, 2].map((back) => lines[at - back]?.slice(0, 400));
  if (isComment(line) && !COMMENTED_OUT.test(line)) return undefined;
  const comment = `${commentOf(line)} ${isComment(above) && !COMMENTED_OUT.test(above) ? commentOf(above) : ''}`.trim();
  const [passing, says] = [PASSING.test(comment), SAYS_BYPASS.test(comment)];
  if (!isComment(line) && BACK_DOOR.test(line)) {
    const isAlone =
      !/&&|\band\b/.test(line.replace(/\s(?:#|\/\/).*/, '')) && ![above, aboveThat].some((it) => /^\s*if\b/.test(it));
    return says && passing && isAlone ? 'sure' : 'likely';
  }
  if (DENIES.test(comment) || !(passing || (says && FOR_TRYING.test(comment)))) return undefined;

  const cutsShort = COMMENTED_OUT.test(line) || SHORT_CUT.test(line.replace(/\s(?:#|\/\/).*/, ''));
  const before = isComment(above) ? aboveThat : above;
  const conditional = [before, line].some(
    (text) => /^\s*(?:\} ?else )?if\b/.test(text) && !/\b(?:false|true)\b/i.test(text),
  );
  if (says) return cutsShort && passing && !conditional ? 'sure' : cutsShort || passing ? 'likely' : undefined;
  return cutsShort && !conditional && ABOUT_ACCESS.test(`${path} ${before} ${line}`) ? 'likely' : undefined;
}
