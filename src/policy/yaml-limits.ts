import { Lexer, Parser } from 'yaml';

const MAX_LENGTH = 256 * 1024;
/** The parser recurses. */
const MAX_DEPTH = 100;
/** It compares each key of a mapping with every other. */
const MAX_KEYS = 1000;

/** Why a file is not worth parsing, and what to do about it. */
export function refusal(text: string): [problem: string, remedy: string] | undefined {
  if (text.length > MAX_LENGTH) return ['is larger than 256 KB', 'Shorten it.'];
  if (/[\0\ufffd]/.test(text)) return ['is not UTF-8 text', 'Save it as UTF-8.'];
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) return [`is nested more than ${MAX_DEPTH} deep`, 'Flatten it.'];
    const open = parser.stack.at(-1);
    const isMapping = open?.type === 'block-map' || (open?.type === 'flow-collection' && open.start.source === '{');
    if (isMapping && open.items.length > MAX_KEYS) return [`has over ${MAX_KEYS} keys in one mapping`, 'Shorten it.'];
  }
  return undefined;
}
