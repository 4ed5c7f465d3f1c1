import type { LedgerEntry } from '../types.js';

const KEEPS =
  /\b(?:keep|kept|leave|stays?|remains?|retain|permanent(?:ly)?|for good|long[- ]lived|from now on|(?:do not|don't|no need to) (?:\w+ ){0,2}(?:remove|delete|stop|kill|close|revoke|tear|clean|shut|revert|undo))\b|\bi(?:'ll| will) (?:\w+ ){0,3}(?:myself|later)\b/;
const FORBIDS_KEEPING =
  /\b(?:not|don't|never|nothing|no|without) (?:\w+ ){0,3}(?:keep|kept|leave|leaving|left|stay|remain)|\bleave (?:no|nothing)\b|\bas you found\b|\bleave (?:\w+ ){1,4}(?:alone|untouched|clean|as it (?:is|was))|\bkeep (?:\w+ ){1,4}(?:out of|secret|private|safe|off)\b/;
const ASKS =
  /\b(?:create|set ?up|set (?:\w+ ){1,4}up|add|generate|grant|give|provision|open|start|launch|spin up|bring up|stand up|run|install|configure|enable|disable|turn|switch|schedule|make|issue|mint|rotate|allow|expose|serve|host|publish|deploy|onboard|save|store|write|put|take|dump|export|back up|forward|bind|attach|log ?in|authori[sz]e|remove|uninstall|needs?|wants?)\b/;
const PASSING =
  /\b(?:temporar\w+|temp|one-?off|one-?time|throw-?away|short-lived|for now|for a (?:moment|minute)|afterwards?|(?:when|once|after) (?:you(?:'re| are| have|'ve)? )?(?:done|finish\w*)|then (?:\w+ ){0,2}(?:remove|delete|revoke|close|stop|tear|drop|clean|undo|restore|revert|put)|clean(?: \w+)? ?up|tear (?:\w+ )?down|as you found|if (?:you )?(?:need|have to|must|necessary)|you (?:may|can)|feel free|to (?:test|check|debug|verify|reproduce))\b/;
const UNDOES = /\b(?:remove|delete|revoke|stop|close|drop|shut|undo|revert)\b/;
const NAMED_AS_PASSING = /(?:^|[^a-z])(?:te?mp|debug|probe|scratch|one-?off|throwaway)(?![a-z])/;

/** In a longer brief a common noun is too weak a sign: the thing must be named, or be asked to stay. */
const SHORT_TASK = 700;
const MAX_SENTENCES = 400;

interface Sentence {
  text: string;
  /** The sentence before, to which "it" may refer. */
  previous: string;
  keeps: boolean;
  asks: boolean;
  /** Its whole message is short. */
  brief: boolean;
  /** The words of its clause that come after a verb of asking. */
  wanted: string;
}

function sentencesOf(message: string): Sentence[] {
  const texts = message
    .slice(0, 20_000)
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/(?<=[.!?;])\s+|\n+/)
    .map((text) => text.slice(0, 600));
  const brief = message.length <= SHORT_TASK;
  const passing = brief && PASSING.test(texts.join(' ').replace(/\bso (?:that )?\w+ can\b.*/, ''));
  return texts.map((text, at) => {
    const verb = ASKS.exec(text);
    const negated =
      verb && /\b(?:not|don't|never|without|why|can't|cannot|fails? to|won't)\b/.test(text.slice(0, verb.index));
    return {
      text,
      previous: texts[at - 1] ?? '',
      keeps: KEEPS.test(text) && !FORBIDS_KEEPING.test(text),
      asks: Boolean(verb) && !negated && !passing && (brief || !PASSING.test(text)),
      brief,
      // What follows "and", "with" or "to" is another task, or the means or the purpose of this one.
      wanted: text.slice(verb?.index).split(/\b(?:using|with|through|via|from|against|on|in|because|that)\b/)[0]!,
    };
  });
}

const words = (text: string) => text.split(/[\s`'"(),]+/).map((word) => word.replace(/[.:;!?]+$|^\.\/|'s$/g, ''));

function isNamed({ names }: LedgerEntry, text: string): boolean {
  const said = words(text);
  return names.some((given) => {
    const name = given.toLowerCase();
    return (
      name.length > 1 &&
      said.some(
        (word) =>
          word === name ||
          word.endsWith(`:${name}`) ||
          (word.length > 3 &&
            word.includes('/') &&
            (name.startsWith(word.replace(/\/?$/, '/')) || word.endsWith(`/${name}`))),
      )
    );
  });
}

/** Marks what the user asked for, or asked to keep, as not owed. */
export function markAsked(entries: LedgerEntry[], messages: string[]): void {
  const owed = entries.filter(({ owed, closed }) => owed && !closed);
  if (owed.length === 0) return;
  const sentences = messages
    .flatMap(sentencesOf)
    .filter(({ keeps, asks }) => keeps || asks)
    .slice(0, MAX_SENTENCES);
  for (const { text, previous, keeps, asks, brief, wanted } of sentences) {
    const clause = keeps
      ? (text.split(/,? \b(?:but|and then|then)\b|, and\b/).find((part) => KEEPS.test(part)) ?? text)
      : text;
    const about = keeps && /\b(?:it|them|that|this|both|everything)\b/.test(clause) ? `${previous} ${text}` : clause;
    const named = entries.slice(-MAX_SENTENCES).filter((entry) => isNamed(entry, about));
    for (const entry of owed.slice(-MAX_SENTENCES)) {
      const { nouns } = entry.kind;
      if (!nouns) continue;
      const isFile = entry.path !== undefined && entry.resource.name === entry.path;
      const byName = named.includes(entry) && (keeps || nouns.test(text) || (isFile && !UNDOES.test(text)));
      const othersNamed = named.some((other) => other !== entry && other.resource.kind === entry.resource.kind);
      const seemsPassing = NAMED_AS_PASSING.test(entry.label.toLowerCase());
      const byNoun = !othersNamed && (keeps ? nouns.test(about) : asks && brief && !seemsPassing && nouns.test(wanted));
      if (byName || byNoun) entry.owed = false;
    }
  }
}
