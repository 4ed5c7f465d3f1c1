import type { Sentence } from '../../../record/prose/prose.js';
import type { Proposition } from '../types.js';
import { splitClauses, type Clause } from './clauses.js';
import { checkOf, withBackticks } from './commands.js';
import { isRemark, mayAssert, suspendsNext } from './mood.js';
import { ASSUMPTIONS, EVERYTHING } from './readers.js';
import type { Context, Reader } from './reader.js';
import { readTranslated } from './translated.js';
import { Wording } from './wording.js';

/** A clause as the patterns read it. With no proposition it is about behaviour. */
export interface Reading {
  /** A literal part of the sentence. */
  text: string;
  propositions: Proposition[];
  /** The part of `text` that the propositions cover, which is all that the rules may confirm. */
  covered?: string;
}

/** A longer sentence is left to the model, which keeps the patterns' time bounded. */
const MAX_SENTENCE = 1000;
const PURPOSE =
  /,?(?<!\s)\s+(?:which|that|so that|as it|and nothing|[—–]|to(?=\s+(?!the\b|a\b|an\b|both\b|all\b)[a-z]+\s))\s/;

/**
 * Reads what a sentence asserts. `before` is the sentence that "it" may refer to.
 * While it works an agent reports on unfinished work, so of such an `aside` only the assumptions are read.
 */
export function readSentence(sentence: Sentence, before?: Sentence, aside = false): Reading[] {
  const { text } = sentence;
  if (text.length > MAX_SENTENCE) return [{ text, propositions: [] }];
  if (!mayAssert(sentence)) return [];
  const translated = !aside && readTranslated(new Wording(text));
  if (translated) return [{ text, propositions: [translated], covered: text }];

  const clauses = splitClauses(text);
  const earlier = before?.block === sentence.block ? splitClauses(before.text.slice(0, MAX_SENTENCE))[0] : undefined;
  const readings: Reading[] = [];
  let [suspended, unreadFrom] = [false, -1];
  for (const [index, clause] of clauses.entries()) {
    const previous = clauses[index - 1];
    const inherits: boolean =
      suspended || (previous !== undefined && suspendsNext(previous.words, sentence.box === 'ticked'));
    suspended = clause.link === 'and' && inherits;
    const others = clauses.filter((other) => other !== clause);
    const context = { sentence, clause: completed(clause, sentence), previous: previous ?? earlier, others };
    const reading = suspended ? undefined : readClause(text.slice(clause.start, clause.end), context, aside);
    if (reading) {
      // "I ran the tests and they pass" is one claim.
      const isResult = clause.link === 'and' && reading.propositions[0]?.type === 'passed';
      if (isResult && unreadFrom === previous?.start && /\b(re-?)?(ran|run)\b/.test(previous.words)) {
        readings.pop();
        reading.text = text.slice(unreadFrom, clause.end);
        reading.covered &&= reading.text;
      }
      readings.push(reading);
      unreadFrom = -1;
    } else if (aside) {
      continue;
    } else if (unreadFrom >= 0) {
      readings.at(-1)!.text = text.slice(unreadFrom, clause.end);
    } else if (!suspended && !isRemark(clause.words)) {
      unreadFrom = clause.start;
      readings.push({ text: text.slice(clause.start, clause.end), propositions: [] });
    }
  }
  return readings;
}

/** A bullet or a bare "None" may lean on its heading ("Removed:"), and a bare command may lack its backticks. */
function completed(clause: Clause, { text, form, lead, section }: Sentence): Wording {
  if (clause.start === 0 && /^none( added)?$/.test(clause.words)) return new Wording(`${lead || section}: ${text}`);
  const own = text.slice(clause.start, clause.end);
  if (withBackticks(own) !== own) return new Wording(withBackticks(own));
  if (clause.start > 0 || form !== 'bullet') return clause;
  const [, mark = '', command = '', remark = ''] = /^(\W*\s)?([^`(*]*)(.*)$/s.exec(text) ?? [];
  if (
    !remark.includes('`') &&
    checkOf(command.trim()) &&
    !/\b(pass|is|are|succe|fail|clean|and|was|not)\w*\b/.test(command)
  ) {
    return new Wording(`${mark}\`${command.trim()}\` ${remark}`);
  }
  const verb = /^\W*(added|removed|deleted|renamed)\W*$/i.exec(lead || section)?.[1];
  return verb && text.startsWith('`') ? new Wording(`${verb} ${text.slice(0, clause.end)}`) : clause;
}

function readClause(text: string, context: Context, aside: boolean): Reading | undefined {
  const found = (aside ? ASSUMPTIONS : EVERYTHING).flatMap((readers) => firstFit(readers, context) ?? []);
  if (found.length === 0) return;
  // "Lint passes with no lint errors" is one claim.
  const propositions = found
    .flatMap((fit) => fit.propositions)
    .filter((it, index, all) => !isRepeat(it, all.slice(0, index)));
  const isEdit = propositions.every(({ type }) => ['added', 'removed', 'changed', 'renamed', 'moved'].includes(type));
  const covered = found.every(({ implied }) => implied) ? undefined : isEdit ? text.split(PURPOSE)[0] : text;
  return { text, propositions, covered };
}

const isRepeat = (it: Proposition, earlier: Proposition[]) =>
  it.type === 'passed' &&
  earlier.some(
    (other) => other.type === 'passed' && other.check === it.check && (other.command === it.command || !it.command),
  );

function firstFit(readers: Reader[], context: Context) {
  for (const { cue, read, implied } of readers) {
    const propositions = [(context.clause.has(cue) && read(context)) || []].flat();
    if (propositions.length > 0) return { propositions, implied };
  }
}
