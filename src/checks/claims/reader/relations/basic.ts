/** Each basic word, and the words that it stands for. `_` joins a run of words, and the longest run wins. */
type Vocabulary = Record<string, string>;

const LONGEST = 4;
const PAUSES = ', : ( ) — – - --';

/**
 * Puts a wording into a few basic words, each after a space. A pause becomes a comma, a name stays as it is, and a word
 * that has no class gets a `~` before it.
 */
export function translator(vocabulary: Vocabulary): (wording: string) => string {
  let meanings: Map<string, string> | undefined;
  return (wording) => {
    const classes = Object.entries({ ...vocabulary, ',': PAUSES });
    meanings ??= new Map(classes.flatMap(([basic, words]) => words.split(/\s+/).map((word) => [word, basic])));
    const words = wording.match(/'s|[a-z\d][\w-]*|--|\S/g) ?? [];
    let basic = '';
    for (let at = 0, length; at < words.length; at += length) {
      const run = (length: number) => words.slice(at, at + length).join('_');
      for (length = LONGEST; length > 1 && !meanings.has(run(length));) length--;
      const meaning = meanings.get(run(length)) ?? (words[at]! >= '\ue000' ? words[at]! : `~${words[at]}`);
      // "Just one" is one "only".
      if (meaning && !(/^(only|by|in|docs|,)$/.test(meaning) && basic.endsWith(` ${meaning}`))) basic += ` ${meaning}`;
    }
    return basic;
  };
}
