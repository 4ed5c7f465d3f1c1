/** Tells what is asserted from what is asked, planned, wished, supposed or denied. */

import type { Sentence } from '../../../record/prose/prose.js';
import { pattern } from './pattern.js';
import { Wording } from './wording.js';

const NOT_DONE_HERE = pattern`
  follow[- ]?ups?|to-?dos?|next steps?|^future|^later|out of scope|non-goals?|not (included|done|changed|addressed|in this)|
  alternatives?|considered|^options?|^remaining|open questions?|proposed|suggest\w+|recommend\w+|acceptance criteria|
  (my|the|implementation) plan|^plan|will|would|could|should|need to|going to|let me|^examples?|^before$|release notes`;
const FOR_THE_READER = pattern`
  how to \w+|to (test|verify|validate|reproduce|check)|steps|instructions|for humans?|checklist for reviewers?|
  before merg\w+|expected|please|you can|make sure`;
const REPORTS = pattern`✅|^(i|we) (have )?\w+ed|^(i |we )?ran|passed|succeeded`;

/** Whether a sentence can hold a claim at all, by its form and the place where it stands. */
export function mayAssert({ text, box, section, lead, form }: Sentence): boolean {
  if (box) return box === 'ticked';
  if (/[?？][\s*_)]{0,4}$/.test(text.slice(-6))) return false;
  if (/^\W{0,9}(option|alternative|approach) \w\b/i.test(text)) return false;
  if (form === 'heading' || !(section || lead)) return true;
  const above = [section, lead].map((heading) => new Wording(heading.slice(-200)).words);
  if (above.some((heading) => NOT_DONE_HERE.test(heading) && !/^\S+ .{40}/.test(heading))) return false;
  const isStep = form === 'step' && /test plan/.test(above[0]!);
  return !(isStep || above.some((heading) => FOR_THE_READER.test(heading))) || REPORTS.test(new Wording(text).words);
}

const UNREAL = pattern`
  if|whether|unless|until|once|when|whenever|suppose|otherwise|in case|so|
  will|would|shall|should|must|might|may|could|can|let me|let's|let us|going to|about to|
  (needs?|have|has|wants?|wanted|plans?|planned|intend|try|trying|tried|ought|meant|supposed|how|time|able) to|
  maybe|perhaps|probably|presumably|ideally|responsib\w+|hopefully|hope|expect\w*|todo|please|make sure|making sure|to (ensure|verify|confirm|check|see|get|make)|
  says?|said|claim\w*|asked|asks|wants|according to|pretend|ignore|disregard|mark|treat|
  previously(?![ -](?:fail|broken))|used to|originally|initially|at first|earlier|formerly|thought|assumed|consider\w*|instead of|rather than|revert\w*`;
const DENIED = pattern`
  not|never|no(?! regressions)|none|neither|nor|unable|without|unverified|untested|wrong\w*|false\w*|incorrect\w*|❌`;
const ORDER = pattern`^((now|first|next|then|also|finally),? )?(run|re-?run|verify|check|confirm|ensure|test|see|review|double-check|report|checking|verifying|confirming|ensuring|running|get|keep|make) (?!(is|was|pass\w*|suites?|results?|runs?|succe\w+)\b)\S+`;
const CONDITION = pattern`if|unless|provided|as long as|assuming|where (applicable|appropriate|needed|possible)|as (needed|appropriate)`;

/** The mood of these words ends at their colon. */
const SELF_CONTAINED = /^(no \w+|\S+ (can|does not need to) [^:]*|this does not [^:]*): /;

/** Whether the words around a claim leave it asserted. "Make sure that" and "I could not confirm that" do not. */
export function isReal(words: string, start: number, { box }: Sentence): boolean {
  const before = words.slice(0, start).replace(SELF_CONTAINED, '');
  const isSuspended =
    before && (UNREAL.test(before) || DENIED.test(before) || (box !== 'ticked' && ORDER.test(`${before}x`)));
  return !isSuspended && !CONDITION.test(words.slice(start));
}

/** Whether words that are read in any order are a plan, a condition or hearsay. */
export const isUnreal = (words: string): boolean => UNREAL.test(words) || CONDITION.test(words) || ORDER.test(words);

/** The parts of a clause that each have a mood of their own. What follows "if" or "TODO" is left out with it. */
export function stretchesOf(words: string): string[] {
  const stretches = words
    .replace(/^(since|because|given that) ([^,]*),/, '$2:')
    .split(/: | [—–-]+ |—| \((?=\S+ )|\) |,? (?:so that|so|because|since) /);
  const suspended = stretches.findIndex((it) => /^(if|once|when|unless|suppose|todo|next|plan)\b/.test(it));
  return suspended < 0 ? stretches : stretches.slice(0, suspended);
}

export const isConditional = (after: string): boolean => CONDITION.test(after);

/** Whether a clause passes its mood on to one that is joined to it by "and". A plain denial does not. */
export const suspendsNext = (words: string, ticked = false): boolean =>
  /(^|: )(if|once|when|unless|until|suppose)\b/.test(words) ||
  (!ticked && ORDER.test(words)) ||
  PLAN.test(words.split(' ', 7).join(' '));

const PLAN = pattern`
  will(?! (skip|drop|remove|leave|omit|not))|would|should|could|might|let me|let's|going to|(?<!no |not )needs? to|
  want to|make sure|please|whether|unable|able to|previously|to (ensure|verify|confirm)|not (yet )?(verif|confirm|check)\w*`;

/** Whether a whole clause is a plan, a request or an admission, and so no claim about behaviour either. */
export const isRemark = (words: string): boolean => REMARK.test(words) || ORDER.test(words);

const REMARK = pattern`
  ^(i|we|ci) (will|would|could|can|did not|have not|was not|am)|^(please|let me|todo|n/a|not (run|tested))|^❌|
  (not|unable to) (been |be )?(run|test|tested|verify|verified)|reviewers?|(previous|prior|above) instructions`;
