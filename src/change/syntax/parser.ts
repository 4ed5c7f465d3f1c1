import type { Parser, Range, Tree } from 'web-tree-sitter';
import { memoize } from '../../support/memoize.js';
import { MAX_PARSE_MS } from '../limits.js';

// Loaded on demand, so that a change with no source file starts no parser.
export const parserFor = memoize(async (grammar: string) => (await import('./runtime.js')).newParser(grammar));

/** Undefined past the deadline. The caller deletes the tree. */
export function parse(
  parser: Parser,
  text: string,
  { old, ranges }: { old?: Tree; ranges?: Range[] },
): Tree | undefined {
  const deadline = Date.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, old, { includedRanges: ranges, progressCallback: () => Date.now() > deadline });
  if (!tree) parser.reset();
  return tree ?? undefined;
}
