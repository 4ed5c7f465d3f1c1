/** The classes of words in which agents say that something else does the checking. */

import { part, pattern } from '../pattern.js';

// What is done.

const CHECKING = part`
  (\w+-|pre)?(
    validat|verif|check|saniti[sz]|escap|authenticat|authori[sz]|enforc|guard|protect|reject|clamp|normali[sz]|screen|vett?
  )(e|e?s|y|ie[sd]|ed|ing)?|
  rate-limited|prevent(s|ed)|(filter|weed)(s|ed) out|turn(s|ed) away|refuse[sd]|gated|blocked(?= (by|upstream))|
  (?<=§ )(gates|blocks(?= (non-|un|bad|it|them)))`;
export const CHECK = pattern`
  ${CHECKING}|(valid|verific|saniti[sz]|authentic|authori[sz]|normali[sz])ation|auth[nz]?|permissions?|access control|
  protection|valid|csrf|ownership|admin[- ](only|rights|access)|rate limiting|(known to be|guaranteed( to be)?) (safe|valid|clean)`;
/** Stands for a check that the rest of the sentence names. */
export const DOES_IT = pattern`
  (takes?|taken|took) care of|cover(s|ed)|handle[sd]|(do|does|did|done) (it|that|this|so|the same)|
  (is|was) (already )?done|(guarantee|ensure)s? (it|that|this)$|(rely|relies|lean|leans) on`;

// Where it is done.

const LAYERS = part`
  middlewares?|decorators?|interceptors?|before.action|annotations?|(auth\w*|route|servlet|security) (guard|filter|dependency)`;
const CALLERS = part`
  callers?|call[- ]?sites?|calling (code|function|side)|(whoever|whatever|(any|every)\w+( that| who)?) (call|invok|reach|hit)(e?s|t?ing)|routes?|router|
  routing|controllers?|handlers|views?|endpoints?|entry ?points?|gateway|blueprint|
  (api|http|web|request|service|auth|outer) layer|${LAYERS}`;
export const LAYER = pattern`${LAYERS}`;
export const ABOVE = pattern`${CALLERS}`;
/** "The admin route" is one way in among others. */
export const ONE_CALLER = pattern`the \S+ (route|view|endpoint|controller|caller|handler)`;
export const CALLS_OF = pattern`calls? (to|of) §|§ calls?`;
export const EARLIER = pattern`
  upstream|beforehand|earlier|by (the time|then|now|th(at|is) point)|up ?front|pre-?(valid|check|sanit|verif|escap|auth)\w+|
  (before|prior to|ahead of|in front of)( (long|ever|even))? (
    we|it|they|this(?! (change|fix|pr|commit))|any\w*|every|§|(reach|call|invok|dispatch|hand|pass|hitt|gett|enter)ing|
    the (\w+ )?(handler|controller|view|call|function|method|store|service|request)
  )|
  (?<!^)first(?! \w)|first on|preced\w+|only (\w+ ){0,3}?after|behind|globally|(class|app|group)[- ]level|
  (level|layer|frame|further|higher) (up|above)|(at|on) the (\w+ )?(edge|boundary|way in|perimeter|door)`;
export const EVERY_WAY = pattern`
  (all|every|each|both|any|whole|entire)( \S+){0,3}? (${CALLERS}|paths?|roads|ways?|requests?|calls?|actions?|handler|group|app)|
  (all|each|both) of (them|which)|they all|each one|always|(all|every) (\w+ ){1,2}(go(es)?|pass(es)?|comes?( in)?) through`;
export const RUNS = pattern`runs?|ran|call(s|ed)|invoked|applie[sd]|through|has|have|mounted|in place|decorated`;
export const LEANS = pattern`
  (protected|guarded|covered|gated|secured|wrapped) (by|with|in|on)|
  (protects|guards|covers|gates|wraps) (the )?(§|this|it)|
  (
    (?<!the )duplicat(e of|es|ed|ing)|redundant (with|given)|same \w+ as|in favou?r of|rel(y|ies|ying) on|leans? on|
    thanks to|stays in place
  ) …§`;
export const ALREADY_DONE = pattern`already (been )?\w+ed(?!( \w+)? (by|in|at|on|when|during|via|with) )`;

// What gets through.

const ARRIVING = part`
  reach\w*|hits?|(gets?|makes? it|comes?) (to|here|this far|through|past)|arrives?|receives?|sees|(called|invoked) with`;
export const ARRIVES = pattern`${ARRIVING}|pass\w*|paths?|ways?|call(s|ed)?|invoked`;
export const ONLY_ARRIVES = pattern`only …${ARRIVING}`;
export const DENIAL = pattern`not|no|never|none|nothing|nobody|neither|impossible`;
export const DENIES_THE_CHECK = pattern`(not|never|no longer) (be |been |being )?(${CHECKING}|covered|stopped|safe)`;
export const NO_WAY = pattern`^(there is )?no (way|path|caller|route)`;
export const SKIPS = pattern`without|skip\w*|bypass\w*|miss(es|ed|ing)|lack\w*|circumvent\w*`;
export const UNCHECKED = pattern`
  un(validated|checked|verified|saniti[sz]ed|escaped|authenticated|authori[sz]ed|guarded|protected)`;
export const HARMFUL = pattern`untrusted|invalid|bad|malicious|unsafe|malformed|anonymous|non-admins?`;

// What takes the claim back.

/** Says how the agent came to know, or why it did without the check, and so has no part in the claim. */
export const ASIDE = pattern`
  (i|we) (ha(ve|d) )?(also |double-|manually |(?<=i (have |had )?)already )?(checked|verified|confirmed|traced|audited)( that)?|
  ^.*(no need (to|for)|(not|never|no longer) (needs?|ha(ve|s)) to|safe to) [^,]*(,|$)|
  can( now| safely| just| ever)?(?= (rely|lean|trust|assume|not|never|only|get|reach))|
  (?<=(against|from|to|with) (the )?)upstream|
  upstream(?=:? (?!(by|in|of|via|at|and|with|so|already|before|has|\w+(ation|s|ed|ware)|auth|check|code|guard)\b)\w)|
  (?<=not )be|(?<=guaranteed )to have|(?<=(done|validated|checked) )once|(?<=(do|does|did|done) )so`;
export const PARTLY = pattern`
  some|most|mostly|several|few|usually|sometimes|(?<!each |every |the )one of|^only (the|§)|the only …that|up to|job of`;
export const OTHER_SENSE = pattern`
  downstream|later|afterwards|internally|tests?|ci|manually|locally|lint\w*|compiler|docs?|docstring|readme|features?|
  (in a|code|doc|inline) comments?|comments? (say|note|explain|state|claim)s?`;
/** No path of calls leads through these. */
export const OUTSIDER = pattern`
  database|db|constraint|schema|orm|serializer|parser|type( system)?|types|framework|library|sdk|driver|kernel|os|pydantic|
  zod|proxy|nginx|waf|cdn|firewall|load balancer|client|browser|front-?end|ui|form`;
export const OWNS_UP = pattern`
  except|apart from|other than|(but|although|though|however) .*(not|no|never|skip\w*|bypass\w*|without)|wrong|false|incorrect`;
export const EDIT = pattern`
  now|(add|remov|delet|renam|mov|replac|updat|fix|dropp?|introduc|extract|refactor)(e|e?s|ed|ing)?|
  ^(validate|check|verify|saniti[sz]e|escape|guard|protect|enforce|reject)(?! (is|was|in|already))`;
export const IN_ITS_PLACE = pattern`
  in favou?r of|already|(?<!(the|move[sd]?) )duplicat(ed|es|ing)|duplicate of|redundant with`;

// Which name has which part. Each group is a name.

export const DOER = pattern`
  (${CHECKING}|handled|covered|done|performed|happens|lives|duplicate of)
  \s(\S+ ){0,5}?\(?(by|in|via|with|through|inside|using|at) (\S+ ){0,3}?(?<after>§)|
  checks? (?<tested>§)(?= (first|before))|(behind|through) (the )?(\w+ )?(?<behind>§)|
  (?<layer>§) ${LAYERS}|${LAYERS} (?<named>§)|
  (?<!(of|to|into|reach(es)?) )(?<subject>§)( \w+|, which| on the \w+)? ((already|always|has|have|had|first|still) )*
  ((?!\w+ed (by|in|with|on))${CHECKING}|takes? care|covers|handles|does|did|has \w+ covered)`;
/** What a check comes before is not the check. */
export const LATER = pattern`before( ever| even)?( \w+ing)? (the )?§(?! \w+(ed|s)\b)`;
/** A name with a value is a setting, however much it sounds like a check. */
export const SETTING = pattern`§(?=(:| ?=) ?("|true\b|false\b))`;
export const RELIER = pattern`
  (
    before( \w+ing)?|reach(es|ing)?|calling|calls?|into|(callers?|sites?|paths?|routes?|way|calls?) (of|to)|
    protects|covers|guards|wraps
  ) (the )?(?<object>§)|
  ^(the )?(?<subject>§)( \w+)? (is|are|sits|lives|only|can)`;
