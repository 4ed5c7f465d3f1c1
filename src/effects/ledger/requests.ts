/** A clause of the user's that asks for something to be made, or to stay. All of it is in lower case. */
export interface Request {
  text: string;
  /** Its words, among which a resource's name may be. */
  words: Set<string>;
  /** For a request to keep: the words that say what. */
  kept?: string;
  /** For any other: the verb, and the verb with its direct object. */
  verb: string;
  object: string;
  /** Its message is short, so that a common noun is sign enough of what is meant. */
  brief: boolean;
  /** More work follows, for which the thing may be only the means. */
  goesOn: boolean;
}

const KEEPS =
  /\b(?:keep|kept|leave|left (?:running|up|open|in place)|stays?|remains?|retain|permanent(?:ly)?|for good|from now on|(?:do not|don't|no need to) (?:\w+ ){0,2}(?:remove|delete|stop|kill|close|revoke|tear|clean|shut|revert|undo))\b|\bi(?:'ll| will) (?:\w+ ){0,5}(?:myself|later)\b/;
const FORBIDS_KEEPING =
  /\b(?:not|don't|never|nothing|no|without|shouldn't|mustn't) (?:\w+ ){0,3}(?:keep|kept|leave|leaving|left|stay|remain)|\bleave (?:no|nothing)\b|\bas you found\b|\b(?:leave|keep) (?:\S+ ){1,4}(?:alone|untouched|clean|as it (?:is|was)|out of|secret|private|safe|closed|locked)\b/;
/** "Leave it running", but not "keep it simple". */
const PRONOUN =
  /\b(?:it|them|that|this|both)(?:\W*$|,| (?:running|up|open|in place|there|around|on|off|enabled|when|after\w*|for|so|myself|later|down|that way|(?:should|must|can|will|has to|needs to|is meant to) (?:stay|remain|keep|be)|stays|is permanent)\b)/;
const ASKS =
  /\b(?:create|set ?up|add|generate|grant|give|provision|open|start|launch|(?:spin|bring|stand|back) up|run|install|configure|enable|disable|turn|switch|schedule|make|issue|mint|rotate|allow|whitelist|expose|serve|publish|deploy|onboard|save|store|write|put|take|dump|export|forward|bind|attach|log ?in|authori[sz]e|remove|uninstall|suspend|let|needs?|wants?|should(?= (?:\w+ )?be able))\b/g;
const PASSING =
  /\b(?:temporar\w+|temp|one-?off|one-?time|throw-?away|short-lived|for now|for a (?:moment|minute)|just for|afterwards?|(?:when|once|after) (?:you(?:'re| are| have|'ve)? )?(?:done|finish\w*)|then (?:\w+ ){0,2}(?:remove|delete|revoke|close|stop|tear|drop|clean|undo|restore|revert|put|turn|re-?enable)|clean(?: \w+)? ?up|tear (?:\w+ )?down|as you found|(?:not|don't) leave|leave no\w*|(?:if|whatever|as) (?:you )?(?:need|needed|have to|must|necessary)|you (?:may|can)|feel free|to (?:test|check|debug|verify|reproduce))\b/;
const NEGATION = /\b(?:not|don't|never|without|why|can't|cannot|fails? to|won't|doesn't)\b/;
const GOES_ON =
  /\b(?:and|then) (?!(?:tell|give|send|leave|keep|put|save|store|let)\b)(?:check|verify|confirm|test|see|make sure|run|load|restore|import|find|fix|reproduce|try|look|compare|measure|take|debug|use|query|apply|work)\b/;

const SHORT_MESSAGE = 700;

export const wordsOf = (text: string) =>
  new Set(
    text.split(/[\s`'"(),]+/).flatMap((word) => {
      const bare = word.replace(/[.:;!?]{1,3}$|^\.\//g, '');
      return [bare, ...bare.split(/[:/]/)];
    }),
  );

/** A message as the patterns read it. */
export const plainWords = (message: string) => message.slice(0, 20_000).toLowerCase().replaceAll('’', "'");

export function requestsIn(message: string): Request[] {
  const whole = plainWords(message);
  const sentences = whole
    .split(/(?<=[.!?;])\s|\n/)
    .filter(Boolean)
    .map((text) => text.slice(0, 600));
  const brief = message.length <= SHORT_MESSAGE;
  const isPassing = (text: string) => PASSING.test((brief ? whole : text).replace(/\bso (?:that )?\w+ can\b.*/, ''));

  return sentences.flatMap((text, at): Request[] => {
    const clause = text
      .split(/\b(?:but|then|(?=and (?:remove|delete|revoke|stop|close|drop|shut|clean)\b))\b/)
      .find((part) => KEEPS.test(part) && !FORBIDS_KEEPING.test(part));
    const kept = clause && PRONOUN.test(clause) ? `${sentences[at - 1] ?? ''} ${text}` : clause;
    const keeping = kept ? [{ text, words: wordsOf(kept), kept, verb: '', object: '', brief, goesOn: false }] : [];
    const verbs = isPassing(text) ? [] : [...text.matchAll(ASKS)].filter(({ index }) => isImperative(text, index));
    const asking = verbs.map(({ 0: verb, index }) => {
      const rest = text.slice(index);
      const [object = ''] = rest.split(
        /\s(?:for|to|as|under|of|at|on|in|into|with|using|through|via|from|against|because|that|so|and)\s(?!run\b)/,
        1,
      );
      // "Dana should be able to" has its subject before it.
      return {
        text: rest,
        words: wordsOf(verb === 'should' ? text : rest),
        verb,
        object,
        brief,
        goesOn: GOES_ON.test(rest),
      };
    });
    return [...keeping, ...asking];
  });
}

/** "Export the orders", but not "the export fails" or "don't export". */
function isImperative(text: string, index: number): boolean {
  const before = text.slice(0, index).trimEnd();
  const isWish = /^(?:need|want|should)/.test(text.slice(index));
  return (
    !NEGATION.test(before) &&
    (isWish || /(?:^|[,:*.)-]|\b(?:and|then|please|also|now|you|to|just|first|let's|so))$/.test(before))
  );
}
