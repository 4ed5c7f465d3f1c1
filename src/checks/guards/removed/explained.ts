// Code whose own comment says that it protects.
import { memoize } from '../../../support/memoize.js';
import type { Pair } from '../read/pairs.js';
import { around } from '../read/spans.js';
import { speaksOfAttack, speaksOfProtection } from '../vocabulary.js';
import { likeness, missingFrom, shown, wordsOf } from '../words.js';
import { MAX_EXAMINED, type Loss } from './loss.js';
import { isStruckOut } from './struck.js';
import type { Versions } from './versions.js';

const textOf = ({ text }: { text: string }) => text;

const newComments = memoize(
  (pairs: Pair[]) =>
    pairs
      .filter(({ isTest }) => !isTest)
      .flatMap(({ before, after }) => missingFrom(after?.comments ?? [], before?.comments ?? [], textOf))
      .filter(({ text }) => speaksOfAttack(text) || speaksOfProtection(text))
      .map(({ text }) => wordsOf(text)),
  new WeakMap(),
);

/** Code that moves or is tightened takes its comment along, so the loss of both says that the protection is gone. */
export function lostWithComment(versions: Versions, pairs: Pair[]): Loss[] {
  const { before, after, lost, edits } = versions;
  // Outside a function the definitions are blanked, so a comment on one would seem to be about the next line.
  if (!before.symbol || before.symbol.kind === 'class') return [];
  const gone = missingFrom(before.comments, after.comments, textOf).slice(0, MAX_EXAMINED);
  return gone.flatMap(({ text, index }): Loss[] => {
    // The code that it stands beside, or else above.
    const from = before.code.lastIndexOf('\n', index) + 1;
    const start = from + before.code.slice(from).search(/\S/);
    const line = lost.lines.find((it) => it.index === start);
    const says = speaksOfAttack(text) || (speaksOfProtection(text) && isStruckOut(start, versions));
    if (
      !line ||
      !/\w/.test(line.text) ||
      !says ||
      newComments(pairs).some((words) => likeness(words, wordsOf(text)) >= 0.3)
    )
      return [];
    const { end } = around(edits, start)[0]!;
    const terms = lost.terms.filter((it) => line.text.includes(it.text));
    const name = lost.calls.find((it) => start <= it.index && it.index < end)?.name;
    const what = `no longer has ${shown(line.text)}, whose comment said ${shown(text)}`;
    return [
      {
        kind: 'hardening',
        code: `${line.text} ${text}`.slice(0, 300),
        index: start,
        what,
        ...(terms[0] ? { terms } : { name }),
      },
    ];
  });
}
