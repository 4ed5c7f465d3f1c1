import type { Node } from 'web-tree-sitter';
import { blankComments } from '../../../change/code.js';
import { languages } from '../../../change/languages/index.js';
import { Lines } from '../../../change/syntax/lines.js';
import type { Codebase } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';

const words = (list: string) => list.trim().split(/\s+/).join('|');

const ASSERTS = /^(?:assert|raise|throw)\b|(?:\|\||&&|\bor) (?:exit|return|die)\b/;
const REJECTS = new RegExp(
  String.raw`\b(?:${words('raise throw return continue break goto panic abort exit die bail fail deny reject next halt head redirect Err')})`,
);
/** Parts of the names of calls that check or neutralise a value. Joining a path is not among them. */
const SANITISERS = new RegExp(
  words(String.raw`valid verif check assert ensure require guard authori[sz] authenticat permit allow sanit escape quote
    encode clean safe secure purif specialchars entities compare equal match clamp limit basename parse atoi bind prepare
    hash crypt ^(?:int|float|number|uuid)$ \b(?:min|max|to_i)$`),
  'i',
);
const MIDDLEWARE =
  /\b(?:require|ensure|verify|validate|check)[_A-Z]|\b(?:authenticate|authorize|csrf|auth\b)|_required\b/;
/** A fixed table, a query with placeholders and a list of arguments all keep their input as data. */
const KEEPS_AS_DATA = [
  /\b[A-Z][A-Z_\d]{1,60}(?:\[|\.(?:get|fetch)\()/,
  /(?:[=<>(,]|\b(?:like|in)) ?(?:\?|%s|\$\d|[:@]\w)(?![^"']{0,200}["'] ?%)/i,
  /(?:run|Popen|execFile|spawn)\w{0,4}\((?:[^()]{0,60}, ?)?\[|exec\.Command|\.textContent ?=/,
];
/** A quote this far into a rejecting branch is still part of its condition. */
const CONDITION_LINES = 3;
const LONGEST_LINE = 1000;

export type Strength = 'prose' | 'code' | 'guard';

/** What the syntax tree shows at a quote from the head. A file in no known language has no guards. */
export async function strengthOf({ path = '', line = 1, quote }: Evidence, head: Codebase): Promise<Strength> {
  const strength = await head.withSyntax(path, (root, file): Strength => {
    const lines = new Lines(file.text);
    const [start, end] = [lines.start(line), Math.min(lines.end(line), lines.start(line) + LONGEST_LINE)];
    const code = blankComments(root, file).slice(start, end);
    const at = file.text.slice(start, end).indexOf(quote);
    if (!(at < 0 ? code : code.slice(at, at + quote.length)).trim()) return 'prose';

    const { branches, calls, decorators } = languages[file.language];
    const row = line - 1;
    const over = (types: string[]) =>
      root.descendantsOfType(types).filter((it) => it.startPosition.row <= row && row <= it.endPosition.row);
    const rejects = ({ text, startPosition }: Node) =>
      REJECTS.test(row - startPosition.row <= CONDITION_LINES ? text : code);
    const bare = code.replace(/"[^"]*"|'[^']*'/g, '""').trim();
    const called = [...bare.matchAll(/([\w.]+)[!?]?(\()?/g)].flatMap(([, name, opens]) => (opens ? name! : []));
    const sanitises = called.some((name) => SANITISERS.test(name)) || MIDDLEWARE.test(bare);
    const guards =
      ASSERTS.test(bare) ||
      over(decorators).length > 0 ||
      over(branches).some(rejects) ||
      (over(calls).length > 0 && sanitises) ||
      KEEPS_AS_DATA.some((form) => form.test(code));
    return guards ? 'guard' : 'code';
  });
  return strength ?? (/^(?:#|\/[/*]|<!--|--|\*)/.test(quote) ? 'prose' : 'code');
}
