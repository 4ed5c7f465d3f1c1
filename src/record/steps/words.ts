/**
 * Undoes the quoting of a list of words, as `shlex.split` does. It is for text that a harness quoted itself,
 * which holds no operators or expansions.
 */
export function shellWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  for (let at = 0; at < line.length; at++) {
    const char = line[at]!;
    if (quote ? char === quote : char === '"' || char === "'") {
      quote = quote ? '' : char;
      word ??= '';
    } else if (!quote && /\s/.test(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      const escapes = char === '\\' && (!quote || (quote === '"' && /["\\$`]/.test(line[at + 1] ?? '')));
      word = (word ?? '') + (escapes ? (line[++at] ?? '') : char);
    }
  }
  return word === undefined ? words : [...words, word];
}
