// Most function bodies in a file are of no interest to a review. Formatted code shows by its indentation where they
// are, so the parser can skip them until someone looks inside.

/** The lines between a function's braces. Without them the file still parses, and has the same symbols and imports. */
export interface Fold {
  first: number;
  last: number;
}

export interface Folding {
  /** Matches the start of a line that may end a function's head. */
  head: RegExp;
  /** Must hold for any text that defines or imports something. */
  mayDefine: (body: string) => boolean;
}

export function foldsOf(text: string, { head, mayDefine }: Folding): Fold[] {
  const rows = text.split('\n');
  const folds: Fold[] = [];
  for (let at = 0; at < rows.length; at++) {
    if (!head.test(rows[at]!) || !rows[at]!.trimEnd().endsWith('{')) continue;
    const indent = indentOf(rows[at]!);
    let end = at + 1;
    while (end < rows.length && indentOf(rows[end]!) > indent) end++;
    const body = rows.slice(at + 1, end).join('\n');
    if (body && rows[end]?.[indent] === '}' && closesItsStrings(body) && !mayDefine(body))
      folds.push({ first: at + 2, last: end });
    at = end - 1;
  }
  return folds;
}

/** A blank line ends nothing. */
const indentOf = (row: string) => /\S/.exec(row)?.index ?? Infinity;

/** A string of several lines can look like the end of a body. */
const closesItsStrings = (body: string) => ['"', '`'].every((quote) => body.split(quote).length % 2 === 1);
