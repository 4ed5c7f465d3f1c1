/** What was added, removed, renamed, moved or changed. */

import { part, pattern } from '../pattern.js';
import { EVERYWHERE } from '../relations/callers.js';
import { ADD, BEEN, DEFINITION, DOER, NO_OWNER, PHRASE_END, REMOVE, THING } from './grammar.js';
import { antecedent } from '../reader.js';
import { implying, phrase, type Read } from './phrase.js';

const QUALITY = part`((
  a|an|the|new|old|legacy|deprecated|obsolete|redundant|duplicate|small|shared|private|public|internal|optional|
  missing|dedicated|simple|reusable|temporary|temp|scratch|unnecessary|explicit|two|three|both
),? ){0,4}`;
const OBJECT = part`
  ${QUALITY}((?<kind>${THING}) (to |called |named )?)?${NO_OWNER}(?<names>§§)( (?<kindAfter>${THING}))?${PHRASE_END}`;
const CODE = part`${DEFINITION}|endpoints?|routes?|views?`;
const PLACE = part`
  ( (to|in|into|from|on|inside|at the (top|start) of) (the |both )?(?<place>§§)( ${CODE})?${PHRASE_END})?`;
const TARGET = part`(the |both )?(?<names>§§)( ${CODE})?(${PHRASE_END}|(?= against ))`;
const CHECK = part`validation|checks?|guards?|sanit[iy][sz]ation|escaping|verification|auth\w*|protection|rate limit\w*`;
const CHANGE = part`
  update[sd]?|modif(y|ies|ied)|change[sd]|refactor(s|ed)?|rewr(ite|ites|ote)|rework(s|ed)|
  patched|fixed|hardened|switched|simplified|extended|edited`;
const CHECKS_WITH = part`(validate|check|verifie|saniti[sz]e|escape)s …(with|via|using|through)`;
const RETIRED = pattern`(legacy|deprecated|obsolete) §`;
const IS_DEFINITION = pattern`^${DEFINITION}$`;

const objects =
  (type: 'added' | 'removed'): Read =>
  ({ names, place, kind, kindAfter = kind }, { clause }) => {
    const vaguelyPlaced =
      type === 'removed' && !place && / (from|in|on) (?!the (code ?base|repo|project))/.test(clause.words);
    const isRetired = type === 'removed' && !place && !kindAfter && RETIRED.test(clause.words);
    const as =
      !vaguelyPlaced && (isRetired || IS_DEFINITION.test(kindAfter ?? ''))
        ? 'definition'
        : vaguelyPlaced || kindAfter
          ? 'use'
          : undefined;
    const places = place ? clause.names(place) : [undefined];
    return clause.names(names).flatMap((name) => places.map((within) => ({ type, name, within, as }) as const));
  };

const renamed: Read = ({ from, to }, context) => {
  const { clause } = context;
  const [before, after] = [clause.name(from) ?? antecedent(context), clause.name(to)];
  if (before && after) return { type: 'renamed', from: before, to: after, everywhere: EVERYWHERE.test(clause.words) };
};

const changed: Read = ({ names, check }, { clause }) =>
  clause.names(names).map((name) => ({ type: 'changed', name, addsCheck: check !== undefined }));

export const EDITS = [
  phrase(
    'Renamed the helper `a` to `b`',
    '§ renam',
    pattern`${DOER}rename[sd]? (\w+ ){0,3}(?<from>§|it)( \w+)?( in §)? (to|→|->|as) (?<to>§)`,
    renamed,
  ),
  phrase(
    '`a` has been renamed to `b`',
    '§ named|called',
    pattern`(^|(?<from>§) (\w+ )?)(${BEEN})?(renamed( to)?|now (called|named)) (?<to>§)`,
    renamed,
  ),
  phrase(
    '`a` → `b` everywhere',
    '§ everywhere|throughout|across',
    pattern`^(?<from>§) (→|->|is now) (?<to>§),? (everywhere|throughout|across)`,
    renamed,
  ),
  phrase(
    'Moved `a` from `b.py` to `c.py`',
    '§ move',
    pattern`${DOER}move[sd]? (the )?(?<names>§§)( ${DEFINITION})?( (from|out of) §)? (to|into) (?<to>§)`,
    ({ names, to }, { clause }) => clause.names(names).map((name) => ({ type: 'moved', name, to: clause.name(to)! })),
  ),
  phrase(
    'Added a new `a` helper to `b.py`',
    '§ add|introduce|creates|created|implements|implemented|wrote',
    pattern`${DOER}${ADD} ${OBJECT}${PLACE}`,
    objects('added'),
  ),
  phrase('New `a` option', '§ new_', pattern`^new (?=§ ${THING}|${THING} §)${OBJECT}`, objects('added')),
  phrase(
    'Deleted the old `a` function',
    '§ remove|delete|drop|rid_of|strip|took_out|ripped',
    pattern`${DOER}${REMOVE} ${OBJECT}${PLACE}`,
    objects('removed'),
  ),
  phrase(
    'The `a` helper has been removed',
    '§ added|removed|deleted|gone',
    pattern`
      ^${QUALITY}(?<names>§§)( (?<kind>${THING}))?:? (${BEEN})?(?<verb>added|removed|deleted|gone)
      (?! (in|at|on|for|before|after) (?!favou?r))${PHRASE_END}${PLACE}`,
    (groups, context) => objects(groups.verb === 'added' ? 'added' : 'removed')(groups, context),
  ),
  phrase(
    '`a` no longer exists',
    '§ longer exist',
    pattern`^(the )?(?<names>§§)( (?<kind>${THING}))? no longer exists?$`,
    objects('removed'),
  ),
  implying(
    'Extracted the parsing into a new `a` helper',
    '§ extract|factored',
    pattern`${DOER}(extract(s|ed)?|factored( out)?) …into (?=a new |§ ${DEFINITION}|a § ${DEFINITION})${OBJECT}`,
    objects('added'),
  ),
  phrase(
    'Updated `a` to accept lists',
    '§ update|modif|change|refactor|rewr|rework|patched|fixed|hardened|switched|simplified|extended|edited',
    pattern`${DOER}${CHANGE} ${TARGET}`,
    changed,
  ),
  phrase(
    '`a` was refactored',
    '§ was|were|been updated|modified|changed|refactored|rewritten',
    pattern`^(the )?(?<names>§§)( ${DEFINITION})? (was|were|has been|have been) (also )?(updated|modified|changed|refactored|rewritten)`,
    changed,
  ),
  implying(
    'Added input validation to `a`',
    '§ add|introduce|creates|created|implements|implemented|wrote valid|check|guard|sanit|escap|verif|auth|protect|limit',
    pattern`${DOER}${ADD} …(?<check>${CHECK}) …(to|in|on|inside) ${TARGET}`,
    changed,
  ),
  implying(
    'Fixed the rounding in `a`',
    '§ add|introduce|creates|created|implements|implemented|wrote|fix|corrected',
    pattern`${DOER}(${ADD} (?!…for \w+ing)…(to|in|inside)|(fix(e[sd])?|corrected) …(in|inside)) ${TARGET}`,
    changed,
  ),
  implying(
    'Documented the format in `a.md`',
    '§ documented|described',
    pattern`${DOER}(documented|described) …in ${TARGET}`,
    changed,
  ),
  implying(
    '`b` now accepts an `a` argument',
    '§ now accepts|takes',
    pattern`^(the )?(?<place>§)( ${CODE})? now (also )?(accepts|takes) an? (optional |new )?(?<names>§) (argument|parameter|option)`,
    objects('added'),
  ),
  implying('Made `a` idempotent', '§ made_|make', pattern`${DOER}(made|makes?) (the )?(?<names>§§)`, changed),
  implying(
    '`b` now calls `a` first',
    '§ now_ call|run|use|through|valid|check|verif|sanit|escap',
    pattern`^(the )?(?<place>§§)( ${CODE})? now (also )?(calls?|runs?|uses?|goes through|${CHECKS_WITH}) (the )?(?<names>§)`,
    objects('added'),
  ),
  implying(
    '`a` is now called in `b`',
    '§ now called|run|applied|used',
    pattern`^(the )?(?<names>§)( ${THING})? is now (also )?(called|run|applied|used) (in|from|by|on|to) (?<place>§§)`,
    objects('added'),
  ),
  implying(
    '`a` now rejects empty names',
    '§ now_',
    pattern`
      ^(the |both )?(?<names>§§)( ${CODE})? ((also|both|all) )?now ((also|both) )?
      (?<check>validat|check|verif|saniti|escap|reject|requir|enforc)?\w+`,
    changed,
  ),
  implying(
    'Replaced the loop with `a`',
    '§ replac|swapped|switch',
    pattern`${DOER}((replace[sd]?|swapped) …(with|for)|switche[sd] …to) (the |an? )?(new )?(?<names>§)${PHRASE_END}`,
    objects('added'),
  ),
];
