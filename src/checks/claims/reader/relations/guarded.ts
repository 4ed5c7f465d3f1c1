/**
 * That a check runs before some code is reached. No list of wordings could hold this, so a stretch of words is read by
 * what it has, in any order: a check, a word that puts it elsewhere, and an even number of denials.
 */

import { isGuardName } from '../../guard-names.js';
import { isUnreal, stretchesOf } from '../mood.js';
import { reader, type Context, type Found } from '../reader.js';
import { Wording } from '../wording.js';
import * as say from './check-words.js';

/** The check inside the framework's way of applying it. */
const bare = (name: string) =>
  name.replace(/^(?:before_action :|(?:Depends|Security|\w+\.[uU]se)\()([\w.!?]+).*/, '$1');

/** A test, a flag or a command. */
const NO_CODE = /^(test|-)|[._](test|spec)\b|^[^( ]* /i;

const guardsIn = (clause: Wording, words = clause.words) => clause.names(words).map(bare).filter(isGuardName);

const isOfACheck = (clause: Wording, words = clause.words) =>
  say.CHECK.test(words) || guardsIn(clause, words).length > 0;

type Force = 'plain' | 'loose' | undefined;

/** "Nothing reaches it unchecked", "bad names never get here". But "it is not sent without a token" is behaviour. */
function byDenial(words: string, clause: Wording): Force {
  const denials = say.DENIAL.all(words).length;
  if (denials === 2) return say.NO_WAY.test(words) && isOfACheck(clause, words) ? 'loose' : undefined;
  if (denials > 2 || say.DENIES_THE_CHECK.test(words) || !(say.ARRIVES.test(words) || say.ABOVE.test(words))) return;
  if (say.HARMFUL.test(words)) return 'loose';
  return say.UNCHECKED.test(words) || (say.SKIPS.test(words) && isOfACheck(clause, words)) ? 'plain' : undefined;
}

/** "The middleware covers it", "`download` takes care of that": the rest of the sentence tells what "it" is. */
function byReference(words: string, { clause, others }: Context): Force {
  const isLayer = say.LAYER.test(words);
  if (isLayer && /\bbehind\b/.test(words)) return 'plain';
  if (!say.DOES_IT.test(words) || !(isLayer || [clause, ...others].some((it) => isOfACheck(it)))) return;
  if (isLayer || say.DOER.test(words)) return 'plain';
  return say.ABOVE.test(words) || say.EVERY_WAY.test(words) ? 'loose' : undefined;
}

/** The words are plain if they say who checks, and also that it is done earlier, always or already. */
function byAssertion(words: string, clause: Wording): Force {
  const isNamed = guardsIn(clause, words).length > 0 || say.DOER.test(words);
  // "Each call to `validate`" is about the check's calls, and not about the ways in.
  const own = say.CALLS_OF.all(words).find(([calls]) => guardsIn(clause, calls).length > 0);
  const isPlaced =
    say.EARLIER.test(words) || say.EVERY_WAY.test(words.replace(own?.[0] ?? '', '')) || say.ONLY_ARRIVES.test(words);
  const isAbove = say.ABOVE.test(words);
  // "`ensure_dir` already logs" has nothing of a check but a name.
  const isAlready = /\balready\b/.test(words);
  const isDone = isAlready && (say.CHECK.test(words) || say.RUNS.test(words) || isAbove);
  const leans = isDone || say.LEANS.test(words) || (isNamed && say.DOES_IT.test(words));
  if (((isNamed || isAbove) && (isPlaced || leans)) || /\bupstream\b/.test(words)) return 'plain';
  return (isAbove && !say.ONE_CALLER.test(words)) || isPlaced || (isAlready && isNamed) || say.ALREADY_DONE.test(words)
    ? 'loose'
    : undefined;
}

function forceOf(words: string, context: Context): Force {
  if (say.DENIAL.test(words)) return byDenial(words, context.clause);
  const force = isOfACheck(context.clause, words) ? byAssertion(words, context.clause) : byReference(words, context);
  if (!force || say.SKIPS.test(words) || say.UNCHECKED.test(words)) return;
  const isOfAnEdit =
    say.EDIT.test(words) && !say.IN_ITS_PLACE.test(words) && !(/\bnow\b/.test(words) && say.EVERY_WAY.test(words));
  return isOfAnEdit ? undefined : force;
}

/** The check and the function that relies on it, where the grammar shows them. */
function partsOf(words: string, clause: Wording) {
  const nameAt = (groups = {}) => clause.name(Object.values<string | undefined>(groups).find(Boolean));
  const doer = nameAt(say.DOER.exec(words)?.groups);
  const guards = [...new Set(guardsIn(clause, words))];
  const guard = guards.length === 1 ? guards[0] : doer && bare(doer);
  const notChecks = [say.LATER.exec(words), say.SETTING.exec(clause.words)].map((it) => clause.name(it?.[0]));
  if (guard ? notChecks.includes(guard) || NO_CODE.test(guard) : guards.length > 1 || say.OUTSIDER.test(words)) return;
  const reliers = say.RELIER.all(words).map(({ groups }) => nameAt(groups));
  return { guard, symbol: reliers.find((name) => name && bare(name) !== guard && name !== doer) };
}

const isMeant = (words: string) =>
  !isUnreal(words.replace(/(?<=\S )earlier/, '')) && !say.PARTLY.test(words) && !say.OTHER_SENSE.test(words);

function guardedBy(context: Context): Found {
  const { clause, others, sentence } = context;
  for (const stretch of stretchesOf(clause.words)) {
    const words = say.ASIDE.erase(stretch).replace(/ +/g, ' ').trim();
    const force = forceOf(words, context);
    const parts = force && isMeant(words) && partsOf(words, clause);
    if (!parts) continue;
    if (say.OWNS_UP.test(new Wording(sentence.text).words)) return;
    const names = [clause, ...others].flatMap((it) => it.names(it.words)).map(bare);
    return { type: 'guardedBy', ...parts, names, loosely: force === 'loose' };
  }
}

export const GUARDED_BY = reader(
  'The name is already validated by `b`',
  [
    'requir|ensure|assert|allowed|role|staff|superuser|ok_|valid|verif|check|sanit|escap|auth|enforc|guard|protect|reject|clamp|normali|screen|vet|gate|prevent|filter|away',
    'block|refuse|permi|access|csrf|owner|admin|limit|safe|middleware|decorator|interceptor|annotation|trusted|reach',
    'care_of|cover|handle|does_|did_|do_|done|rel|lean|guarantee|behind',
  ].join('|'),
  guardedBy,
);
