import type { ChangedSymbol } from '../../../change/types.js';
import { mask } from '../../../report/secrets.js';
import { groupBy } from '../../../support/group-by.js';
import { shorten } from '../../../support/shorten.js';
import { isAside, type Judged, type Statement } from '../types.js';

/** How much of the log's passing remarks the model reads. More made reviewers worse in published trials. */
const ASIDE_CHARACTERS = 3500;
/** A sentence that is this much longer than what the patterns read in it may say more. */
const SPARE_CHARACTERS = 20;
const LABEL_LENGTH = 60;
const CUES = /\b(?:assum|because|since|validat|trust|escap|sanit|already|safe|only|never|always|guarantee)/gi;
/** "Let me look at the tests." With a cue in it, a plan may still give an assumption away. */
const NEXT_MOVE =
  /^\W*(?:(?:now|next|first|good|great|ok),? )?(?:let me|let's|i'll|i will|i (?:also )?need to|i should)\b/i;
/** "Summary" and "Address the review comments" have no word that could be true or false of the code. */
const EMPTY_WORDS = new Set(
  `a an the and of to for from here heres is s what was more some summary overview description details notes changes
  address addressed addresses addressing apply applied review reviews reviewer pr feedback comments suggestions nits
  wip fixup done`.split(/\s+/),
);

export const isStatement = (statement: Judged['statement']): statement is Statement => 'origin' in statement;

/**
 * The sentences that the patterns made nothing of, and the clauses that they left of the others.
 * Each comes with the rules' entries for its sentence: those that are still open, and those that are settled.
 */
export function leftUnread(sentences: Statement[], judged: Judged[]) {
  const bySentence = groupBy(
    judged,
    ({ statement }) => (isStatement(statement) && statement.sentence) || statement.text,
  );
  const unread = new Map<Statement, { open: Judged[]; settled: Judged[] }>();
  for (const sentence of sentences) {
    const entries = bySentence.get(sentence.text) ?? [];
    const open = entries.filter(({ proposition }) => !proposition);
    const settled = entries.filter(({ proposition }) => proposition);
    // "Added `check`, which refuses expired tokens" is a change that the rules decide and a behaviour that they do not.
    const saysMore = ({ kind, statement, decision }: Judged) =>
      kind === 'change' && !decision.rule && statement.text.length + SPARE_CHARACTERS < sentence.text.length;
    if (settled.length > 0 && open.length > 0) {
      for (const clause of open) unread.set(clause.statement as Statement, { open: [clause], settled });
    } else if (settled.every(saysMore)) {
      unread.set(sentence, { open, settled });
    }
  }
  return unread;
}

/** Every statement that the agent handed over, once, and the most telling of its asides on `code`. Symbols take turns. */
export function telling(statements: Statement[], code: ChangedSymbol[]): Statement[] {
  const all = statements.filter(({ text }) => text.match(/\p{L}+/gu)?.some((it) => !EMPTY_WORDS.has(it.toLowerCase())));
  const inCode = new Set(code.map(({ current }) => current.id));
  const handedOver = new Map(all.toReversed().flatMap((it) => (isAside(it) ? [] : [[it.text, it]])));
  const cues = ({ text }: Statement) => Math.min(4, text.match(CUES)?.length ?? 0);
  const mayTell = (it: Statement) => it.symbols.some((id) => inCode.has(id)) && (cues(it) || !NEXT_MOVE.test(it.text));
  const asides = new Map(all.filter((it) => mayTell(it) && !handedOver.has(it.text)).map((it) => [it.text, it]));
  const turns = new Map<string | undefined, number>();
  let room = ASIDE_CHARACTERS;
  const chosen = [...asides.values()]
    .reverse()
    .sort((a, b) => cues(b) - cues(a))
    .map((aside) => {
      const turn = turns.get(aside.symbols[0]) ?? 0;
      turns.set(aside.symbols[0], turn + 1);
      return { aside, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ aside }) => ((room -= aside.text.length) >= 0 ? [aside] : []));
  const kept = new Set([...handedOver.values(), ...chosen]);
  return all.filter((statement) => kept.has(statement));
}

export function labelOf({ text }: Judged['statement']): string {
  const line = mask(text).replace(/\s+/g, ' ').replaceAll('`', '');
  return `"${shorten(line, LABEL_LENGTH)}"`;
}
