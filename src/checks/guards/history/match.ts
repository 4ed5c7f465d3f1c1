// Which lines of an edit are a fix's, and which are those that the fix replaced.
import type { Change } from '../../../change/types.js';
import { memoize } from '../../../support/memoize.js';
import { onlyLogs } from '../read/exits.js';
import { isWord, keyOf, MOST, runsOf, shareIn, stemOf, textsOf, tokensOf, without, wordsIn } from './code.js';
import type { Mend } from './mends.js';
import type { Lines, Suspect } from './suspects.js';

export interface Match {
  suspect: Suspect;
  mend: Mend;
  /** The fix's lines that are lost, and those from before it that are back. */
  lost: Lines;
  back: Lines;
  /** The runs of tokens that the fix put in and the edit takes out. */
  gone: string[];
}

/** So many runs of tokens are the fix's in any file. */
const DISTINCTIVE = 10;
const ROUTINE =
  /^(if|else|end|err|nil|null|None|true|false|[01]|return|try|finally|break|continue|pass|do|then|self|this)$/i;
const REFUSES = /^(raise|throw|return .{0,40}[eE]rror|fail)/;

const netOf = memoize(({ lost, gained }: Suspect) => {
  const [old, next] = [runsOf(textsOf(lost)), runsOf(textsOf(gained))];
  return { lost: without(old, next), gained: new Set(without(next, old)) };
}, new WeakMap());

/** The line could stand anywhere, only logs, is one of a Go file's imports, or words an error that is still raised. */
const saysLittle = (text: string, { pair, gained }: Suspect) =>
  tokensOf(text).every((it) => !isWord(it) || ROUTINE.test(it)) ||
  onlyLogs([text]) ||
  (pair?.before.language === 'go' && !pair.before.symbol && /^(\w+ )?"[\w./-]+"$/.test(text)) ||
  (REFUSES.test(text) && gained.some((it) => REFUSES.test(it.text)));

export async function matchOf(suspect: Suspect, mend: Mend, change: Change): Promise<Match | undefined> {
  const net = netOf(suspect);
  const gone = net.lost.filter((it) => mend.put.has(it));
  if (gone.length === 0) return undefined;
  const among = (runs: Set<string>, text: string) => runsOf([text]).filter((it) => runs.has(it));
  const [lostRuns, replaced] = [new Set(net.lost), new Set(mend.replaced.map(keyOf))];
  const lost = suspect.lost.filter(
    ({ text }) => shareIn(among(lostRuns, text), mend.put) >= MOST && !saysLittle(text, suspect),
  );
  const back = suspect.gained.filter(
    ({ text }) =>
      (replaced.has(keyOf(text)) || shareIn(among(net.gained, text), mend.took) >= 0.9) && wordsIn([text]).length > 0,
  );
  const match = { suspect, mend, lost, back, gone };
  return lost.length > 0 && (await isInItsPlace(match, change)) ? match : undefined;
}

const keysOf = memoize(({ code }: { code: string }) => new Set(code.split('\n').map(keyOf)), new WeakMap());

/** The lines are the fix's own, wherever they have moved since, and no copy of them that stood somewhere else. */
async function isInItsPlace({ suspect, mend, lost, gone }: Match, { base, head }: Change): Promise<boolean> {
  // Lines of one pattern, such as the rows of a form, differ in the words that only they have.
  const [known, now] = [new Set([...mend.put].flatMap((run) => run.split(' '))), (await head.tree.read(suspect.path))!];
  const rare = wordsIn(textsOf(lost)).filter((it) => !now.includes(it));
  if (rare.length > 0 && shareIn(rare, known) < 0.5) return false;
  const fixed = await head.tree.read(mend.path);
  const isSameFile = mend.path === suspect.oldPath || (!fixed && stemOf(mend.path) === stemOf(suspect.oldPath));
  const keys = keysOf(suspect.pair?.before ?? { code: (await base.tree.read(suspect.oldPath))! });
  const neighbours = mend.context.filter((line) => wordsIn([line]).length > 1 && keys.has(keyOf(line))).length;
  const staying = new Set((fixed ?? '').split('\n').map((line) => line.trim()));
  const hasCopy = lost.every(({ text }) => staying.has(text.trim()));
  if (isSameFile) return hasCopy ? neighbours > 1 : neighbours > 0 || gone.length >= DISTINCTIVE / 2;
  return !hasCopy && gone.length >= (neighbours > 0 ? DISTINCTIVE / 2 : DISTINCTIVE);
}
