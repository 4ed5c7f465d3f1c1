/**
 * That a check runs before some code is reached. No list of wordings could hold this, so a stretch of words is read by
 * what it has, in any order: a check, a word that puts it elsewhere, and an even number of denials.
 */

import { isGuardName } from '../../guard-names.js';
import { isUnreal, stretchesOf } from '../mood.js';
import { part, pattern } from '../pattern.js';
import { reader, type Context, type Found } from '../reader.js';
import type { Wording } from '../wording.js';

const CHECKING = part`
  (pre-?|\w+-)?(validat|verif|check|saniti[sz]|escap|authenticat|authori[sz]|enforc|guard|protect|reject|clamp|normali[sz]|screen|vett?)
  (e|e?s|y|ie[sd]|ed|ing)?|rate-limited|prevent(s|ed)|(filter(s|ed)|weed(s|ed)) out|turn(s|ed) away|refuse[sd]|gated|(?<=§ )(gates|blocks(?= (non-|un|bad|it|them)))|blocked(?= (by|upstream))`;
const CONCERN = part`
  (valid|verific|saniti[sz]|authentic|authori[sz]|normali[sz])ation|auth[nz]?|permissions?|access control|protection|
  csrf|ownership|admin[- ](only|rights|access)|rate limiting|(known to be|guaranteed( to be)?) (safe|valid|clean)`;
const CHECK = pattern`${CHECKING}|${CONCERN}`;

const LAYER = part`middlewares?|decorators?|interceptors?|before.action|annotations?|(auth\w*|route|servlet|security) (guard|filter|dependency)`;
const CALLER = part`
  callers?|call[- ]?sites?|calling (code|function|side)|(whoever|whatever|\w+thing that) (calls|reaches)|routes?|router|routing|
  controllers?|handlers|views?|endpoints?|entry ?points?|gateway|blueprint|(api|http|web|request|service|auth|outer) layer|${LAYER}`;
const IS_LAYER = pattern`${LAYER}`;
const ABOVE = pattern`${CALLER}`;
const EARLIER = pattern`
  upstream|beforehand|earlier|by (the time|then|now|th(at|is) point)|up ?front|pre-?(valid|check|sanit|verif|escap|auth)\w+|
  (before|prior to|ahead of|in front of)( (long|ever|even))? (
    we|it|they|this(?! (change|fix|pr|commit))|any\w*|every|§|the (\w+ )?(handler|controller|view|call|function|method|store|service|request)|
    (reach|call|invok|dispatch|hand|pass|hitt|gett|enter)ing
  )|(?<!^)first(?! \w)|first on|preced\w+|only (\w+ ){0,3}?after|behind|globally|
  (level|layer|frame|further|higher) (up|above)|(at|on) the (\w+ )?(edge|boundary|way in|perimeter|door)|(class|app|group)[- ]level`;
const EVERY_WAY = pattern`
  (all|every|each|both|any|whole|entire)( \S+){0,3}? (${CALLER}|(code )?paths?|roads|ways?|requests?|calls?|actions?|handler|group|app)|
  (all|each|both) of (them|which)|they all|each one|always|(all|every) (\w+ ){1,2}(go(es)?|pass(es)?|comes?( in)?) through`;
const LEANS = pattern`
  already|(protected|guarded|covered|gated|secured|wrapped) (by|with|in|on)|(protects|guards|covers|gates|wraps) (the )?(§|this|it)|
  ((?<!the )duplicat(e of|es|ed|ing)|redundant (with|given)|same \w+ as|in favou?r of|rel(y|ies|ying) on|leans? on|thanks to|stays in place) …§`;
/** Stands for a check that the rest of the sentence names. */
const DOES_IT = pattern`
  (takes?|taken|took) care of|cover(s|ed)|handle[sd]|(do|does|did|done) (it|that|this|so|the same)|(is|was) (already )?done|
  (rely|relies|lean|leans) on`;

const DENIAL = pattern`not|no|never|none|nothing|nobody|neither`;
const NO_WAY = pattern`^(there is )?no (way|path|caller|route)`;
const SKIPS = pattern`without|skip\w*|bypass\w*|miss(es|ed|ing)|lack\w*|circumvent\w*`;
const UNCHECKED = pattern`un(validated|checked|verified|saniti[sz]ed|escaped|authenticated|authori[sz]ed|guarded|protected)`;
const HARMFUL = pattern`untrusted|invalid|bad|malicious|unsafe|malformed|anonymous|non-admins?`;
const ARRIVING = part`reach\w*|(gets?|makes? it|comes?) (to|here|this far|through|past)|arrives?|receives?|sees|(called|invoked) with`;
const ARRIVES = pattern`${ARRIVING}|pass\w*|paths?|ways?|call(s|ed)?|invoked`;
const ONLY_CHECKED = pattern`only …${ARRIVING}`;

/** Says how the agent came to know, or why it did without the check, and so has no part in the claim. */
const ASIDE = pattern`
  (i|we) (have )?(also |double-|manually )?(checked|verified|confirmed|traced|audited|validated that)( that)?|
  ^.*(no need (to|for)|(not|never|no longer) (needs?|ha(ve|s)) to|safe to) [^,]*(,|$)|
  can( now| safely| just| ever)?(?= (rely|lean|trust|assume|not|never|only|get|reach))|(?<=not )be|(?<=guaranteed )to have|
  (?<=(done|validated|checked) )once|(?<=(do|does|did|done) )so`;
const PARTLY = pattern`some|most|mostly|several|few|usually|sometimes|(?<!each |every |the )one of|up to|job of`;
const OTHER_CHECK = pattern`downstream|later|afterwards|internally|tests?|ci|manually|locally|lint\w*|compiler|docs?|docstring|comment|readme`;
const OWNS_UP = pattern`except|apart from|other than|(but|although|though|however) .*(not|no|never|skip\w*|bypass\w*|without)|wrong|false|incorrect`;
const EDIT = pattern`now|^(validate|check|verify|saniti[sz]e|escape|guard|protect|enforce|reject)(?! (is|was|in|already))|(add|remov|delet|renam|mov|replac|updat|fix|dropp?|introduc|extract|refactor)(e|e?s|ed|ing)?`;
const IN_ITS_PLACE = pattern`in favou?r of|already|(?<!(the|move[sd]?) )duplicat(ed|es|ing)|duplicate of|redundant with`;

const NAMED_DOER = pattern`
  (${CHECKING}|handled|covered|done|performed|happens|lives|duplicate of) (\S+ ){0,5}?\(?(by|in|via|with|through|inside|using|at) (\S+ ){0,3}?(?<after>§)|
  checks? (?<tested>§)(?= (first|before))|(behind|through) (the )?(\w+ )?(?<behind>§)|(?<layer>§) ${LAYER}|${LAYER} (?<named>§)|
  (?<!(of|to|into|reach(es)?) )(?<subject>§)( \w+|, which| on the \w+)? ((already|always|has|have|had|first|still) )*
  ((?!\w+ed (by|in|with|on))${CHECKING}|takes? care|covers|handles|does|did|has \w+ covered)`;
const NAMED_RELIER = pattern`
  (before( \w+ing)?|reach(es|ing)?|calling|calls?|into|(callers?|sites?|paths?|routes?|way|calls?) (of|to)|protects|covers|guards|wraps) (the )?(?<object>§)|
  ^(the )?(?<subject>§)( \w+)? (is|are|sits|lives|only|can)`;
/** "The database already enforces it" leans on something that no path of calls leads through. */
const AGENTLESS = pattern`already (been )?\w+ed(?! (by|in|at|on|when|during|via|with) )(?! \w+ (by|in) )`;

/** The check inside the framework's way of applying it. */
const bare = (name: string) =>
  name.replace(/^(?:before_action :|(?:Depends|Security|\w+\.[uU]se)\()([\w.!?]+).*/, '$1');

const guardsIn = (clause: Wording, words = clause.words) => clause.names(words).map(bare).filter(isGuardName);

const isOfACheck = (clause: Wording, words = clause.words) => CHECK.test(words) || guardsIn(clause, words).length > 0;

type Force = 'plain' | 'loose' | undefined;

/** "Nothing reaches it unchecked", "bad names never get here". But "it is not sent without a token" is behaviour. */
function byDenial(words: string, clause: Wording): Force {
  const denials = DENIAL.all(words).length;
  if (denials === 2) return NO_WAY.test(words) && isOfACheck(clause, words) ? 'loose' : undefined;
  if (denials > 2 || !(ARRIVES.test(words) || ABOVE.test(words))) return;
  if (HARMFUL.test(words)) return 'loose';
  return UNCHECKED.test(words) || (SKIPS.test(words) && isOfACheck(clause, words)) ? 'plain' : undefined;
}

/** "The middleware covers it", "`download` takes care of that": the rest of the sentence tells what "it" is. */
function byReference(words: string, { clause, others }: Context): Force {
  const isLayer = IS_LAYER.test(words);
  if (isLayer && /\bbehind\b/.test(words)) return 'plain';
  if (!DOES_IT.test(words) || !(isLayer || [clause, ...others].some((it) => isOfACheck(it)))) return;
  if (isLayer || NAMED_DOER.test(words)) return 'plain';
  return ABOVE.test(words) || EVERY_WAY.test(words) ? 'loose' : undefined;
}

/** The words are plain if they say who checks, and also that it is done earlier, always or already. */
function byAssertion(words: string, clause: Wording): Force {
  const isNamed = guardsIn(clause, words).length > 0 || NAMED_DOER.test(words);
  const isPlaced = EARLIER.test(words) || EVERY_WAY.test(words) || ONLY_CHECKED.test(words);
  const isAbove = ABOVE.test(words);
  const leans = LEANS.test(words) || (isNamed && DOES_IT.test(words));
  if (((isNamed || isAbove) && (isPlaced || leans)) || /\bupstream\b/.test(words)) return 'plain';
  return isAbove || isPlaced || AGENTLESS.test(words) ? 'loose' : undefined;
}

function forceOf(words: string, context: Context): Force {
  if (DENIAL.test(words)) return byDenial(words, context.clause);
  const force = isOfACheck(context.clause, words) ? byAssertion(words, context.clause) : byReference(words, context);
  if (!force || SKIPS.test(words) || UNCHECKED.test(words)) return;
  const isOfAnEdit = EDIT.test(words) && !IN_ITS_PLACE.test(words) && !(/\bnow\b/.test(words) && EVERY_WAY.test(words));
  return isOfAnEdit ? undefined : force;
}

function guardedBy(context: Context): Found {
  const { clause, others, sentence } = context;
  for (const stretch of stretchesOf(clause.words)) {
    const words = ASIDE.erase(stretch).replace(/ +/g, ' ').trim();
    const force = forceOf(words, context);
    if (!force || isUnreal(words.replace(/(?<=\S )earlier/, '')) || PARTLY.test(words) || OTHER_CHECK.test(words))
      continue;
    if (OWNS_UP.test(sentence.text.toLowerCase().replace(/n['’]t\b/g, ' not'))) return;

    const nameAt = (groups = {}) => clause.name(Object.values<string | undefined>(groups).find(Boolean));
    const doer = nameAt(NAMED_DOER.exec(words)?.groups);
    const guards = [...new Set(guardsIn(clause, words))];
    const guard = guards.length === 1 ? guards[0] : doer && bare(doer);
    if (guard ? /^(test|-)|^[^(]* /i.test(guard) : guards.length > 1) continue;
    const symbol = NAMED_RELIER.all(words)
      .map(({ groups }) => nameAt(groups))
      .find((name) => name && bare(name) !== guard && name !== doer);
    const names = [clause, ...others].flatMap((it) => it.names(it.words)).map(bare);
    return { type: 'guardedBy', guard, symbol, names, loosely: force === 'loose' };
  }
}

export const GUARDED_BY = reader(
  'The name is already validated by `b`',
  '§|valid|verif|check|sanit|escap|auth|enforc|guard|protect|reject|clamp|normali|screen|vet|gate|prevent|filter|away|block|refuse|permi|access|csrf|owner|admin|limit|safe|middleware|decorator|interceptor|annotation|trusted|reach|care|cover|handle|do|did',
  guardedBy,
);
