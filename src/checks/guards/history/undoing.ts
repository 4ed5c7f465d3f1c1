// Whether lines of a fix that are lost leave nothing in their place, and mattered.
import type { Change } from '../../../change/types.js';
import { memoize } from '../../../support/memoize.js';
import { Elsewhere } from '../elsewhere/search.js';
import { onlyLogs } from '../read/exits.js';
import type { Kept, Pair } from '../read/pairs.js';
import type { Loss } from '../removed/loss.js';
import { mayCheck, sanitises } from '../removed/roles.js';
import { versionsOf } from '../removed/versions.js';
import { isTemplate } from '../read/templates.js';
import { isHardening, isSanitiser, isSensitive, mayEnforce } from '../vocabulary.js';
import { likeness, namesIn, wordsOf } from '../words.js';
import { keyOf, MOST, runsOf, shareIn, textsOf, tokensOf, without, wordsIn } from './code.js';
import type { Match } from './match.js';
import type { Lines } from './suspects.js';

/** A change that loses less of a fix than this must lose a part that plainly protects. */
const SUBSTANTIAL = 0.25;
/** More new lines than this in one place are a rewrite. */
const MAX_REWRITTEN = 30;

const versionsIn = memoize((pair: Kept) => versionsOf(pair, () => false), new WeakMap());
const holds = (lines: Lines, offset: number) =>
  lines.some(({ index, text }) => index <= offset && offset < index + text.length);

export class Undoings {
  private readonly elsewhere: Elsewhere;
  /** What the units and templates lost and gained, each counted on its own. */
  private readonly net: Record<'lostRuns' | 'runs' | 'words', Set<string>>;

  constructor({ head, files }: Change, pairs: Pair[]) {
    this.elsewhere = new Elsewhere(head, pairs);
    const sides = [
      ...pairs.filter((it) => !it.isTest).map((it) => [it.before, it.after].map((unit) => unit?.code.split('\n'))),
      ...files
        .filter(isTemplate)
        .map(({ hunks }) => [hunks.flatMap((it) => it.removed), hunks.flatMap((it) => it.added)].map(textsOf)),
    ];
    const surplus = (read: (lines: string[]) => string[], side: number) =>
      new Set(sides.flatMap((both) => without(read(both[side] ?? []), read(both[1 - side] ?? []))));
    this.net = { lostRuns: surplus(runsOf, 0), runs: surplus(runsOf, 1), words: surplus(wordsIn, 1) };
  }

  /** When the old lines are back, it does not matter what else could be taken for the guard. */
  async has(match: Match): Promise<boolean> {
    if (this.hasMoved(match) || (await isSucceeded(match)) || !(await this.matters(match))) return false;
    return match.back.length > 0 || (!wentWithFeature(match) && !(await this.isGuardedElsewhere(match)));
  }

  /** The code turns up in another place, perhaps with other variables. */
  private hasMoved({ suspect, mend, lost, gone }: Match): boolean {
    const staying = [...(suspect.pair?.after.code.split('\n') ?? textsOf(suspect.gained)), ...mend.replaced];
    const known = new Set(wordsIn(staying));
    const own = wordsIn(textsOf(lost)).filter((it) => !known.has(it));
    return shareIn(gone, this.net.runs) >= MOST || shareIn(own, this.net.words) >= MOST;
  }

  /** A fix also tidies, and a large one brings ordinary code with it. */
  private async matters({ suspect, mend, lost, back }: Match): Promise<boolean> {
    const share = shareIn([...mend.put], this.net.lostRuns);
    // The less a commit says, the more of it must go.
    if (mend.fix.claim === 'hardens') return share >= MOST && !picksAMessage(suspect);
    if (share >= SUBSTANTIAL) return true;
    const words = without(wordsIn(textsOf(lost)), wordsIn(textsOf(suspect.gained)));
    if ([isSensitive, isHardening, isSanitiser, mayEnforce].some((is) => words.some(is))) return true;
    if (back.some(({ text }) => wordsIn([text]).length > 3 && mend.replaced.some((it) => keyOf(it) === keyOf(text))))
      return true;
    const branches = suspect.pair ? (await versionsIn(suspect.pair)).was.branches : [];
    return branches.some(({ exit, cases, index }) => exit && cases.length > 0 && holds(lost, index));
  }

  /** The searches that excuse any lost guard. */
  private async isGuardedElsewhere({ suspect: { pair }, lost }: Match): Promise<boolean> {
    if (!pair) return false;
    const versions = await versionsIn(pair);
    const code = textsOf(lost).join('\n');
    const terms = versions.lost.terms.filter(({ text }) => code.includes(text));
    const name = versions.lost.calls.find(({ index }) => holds(lost, index))?.name;
    const loss: Loss = { what: '', code, ...(terms.length > 0 ? { kind: 'branch', terms } : { kind: 'call', name }) };
    return !!(loss.terms ?? loss.name) && this.elsewhere.has(loss, versions);
  }
}

/** All that the lost branches did was to log. */
function picksAMessage({ lost }: Match['suspect']): boolean {
  const actions = textsOf(lost).filter((text) => !/^(\} ?)?(if|elif|elsif|else|end)\b|^\}$/.test(text));
  return actions.length > 0 && actions.every((text) => onlyLogs([text]));
}

/** New code stands in the lost code's place, or does something else with the same values. */
async function isSucceeded(match: Match): Promise<boolean> {
  const { suspect, mend, lost, back } = match;
  if (back.length === 0 && !onlyTakesAway(match)) return true;
  if (!suspect.pair) return false;
  const { gained } = await versionsIn(suspect.pair);
  const old = new Set(mend.replaced.flatMap(namesIn));
  const subjects = new Set(namesIn(textsOf(lost).join(' ')).filter((it) => wordsOf(it).size > 0));
  const isAbout = (code: string) => namesIn(code).some((it) => subjects.has(it));
  const isNew = (code: string) => namesIn(code).some((it) => !old.has(it));
  return (
    gained.terms.some(({ text }) => isNew(text) && isAbout(text)) ||
    gained.calls
      .filter(({ name, callee }) => isNew(name) && !onlyLogs([`${callee}(`]))
      .some((call) => mayCheck(call) || sanitises(call) || isAbout(call.args.join(' ')))
  );
}

function onlyTakesAway({ suspect, lost }: Match): boolean {
  if (suspect.gained.length > MAX_REWRITTEN) return false;
  const others = suspect.lost.filter((it) => !lost.includes(it));
  const closest = (text: string, lines: Lines) =>
    Math.max(0, ...lines.map((it) => likeness(new Set(tokensOf(text)), new Set(tokensOf(it.text)))));
  // A line that is closer to a neighbour than to the fix is that neighbour's new form.
  const heirs = textsOf(suspect.gained).filter(
    (text) => !onlyLogs([text]) && closest(text, others) < Math.max(MOST, closest(text, lost)),
  );
  const [old, next] = [textsOf(suspect.lost), textsOf(suspect.gained)];
  return (
    without(heirs.flatMap(tokensOf), old.flatMap(tokensOf)).every((it) => /^[():]$/.test(it)) &&
    without(wordsIn(old), wordsIn(next)).length > 0
  );
}

/** @maxInput 300, cut below. */
const DECLARES =
  /\b(\w+)(?:: [^=]+)? :?= |^#define (\w+)|[\w>\]] \*?(\w+)(?:\(.*\))?;$|^(\w+)(?: +[\w.*[\]]+$|\(.*\) \S+$)/;

/** The code that the fix protected goes too. */
function wentWithFeature({ suspect, mend, lost }: Match): boolean {
  const { pair, gained } = suspect;
  const kept = new Set(wordsIn(textsOf(gained)));
  const others = textsOf(suspect.lost.filter((it) => !lost.includes(it))).filter(
    (text) =>
      wordsIn([text]).length > 1 && shareIn(wordsIn([text]), kept) < MOST && shareIn(runsOf([text]), mend.put) < MOST,
  );
  const context = new Set(mend.context.map(keyOf));
  if (others.length > lost.length || others.some((text) => context.has(keyOf(text)))) return true;
  // Outside a function, declarations come and go with the code that uses them.
  if (!pair || (pair.after.symbol && pair.after.symbol.kind !== 'class')) return false;
  const declared = DECLARES.exec(lost[0]!.text.slice(0, 300))?.slice(1).find(Boolean);
  return !!declared && !namesIn(pair.after.code).includes(declared);
}
