import parseDiff from 'parse-diff';
import { roleOf } from '../../../change/roles.js';
import { runsOf, without } from './code.js';
import type { Fix } from './fixes.js';
import type { Claim } from './wording.js';

/** What a fix did to one file, as runs of tokens. */
export interface Mend {
  fix: Fix;
  path: string;
  put: Set<string>;
  took: Set<string>;
  /** The lines that it replaced, and those that stood around its own. */
  replaced: string[];
  context: string[];
}

/** A commit that adds more lines of production code than this is a feature, whatever it says. */
const MAX_ADDED: Record<Claim, number> = { stated: 400, mentioned: 150, hardens: 150 };

export function mendsOf(fix: Fix): Mend[] {
  const files = parseDiff(fix.patch).filter(({ to = '' }) => roleOf(to) !== 'test' && roleOf(to) !== 'docs');
  if (files.reduce((sum, { additions }) => sum + additions, 0) > MAX_ADDED[fix.claim]) return [];
  const read = files.map(({ to: path = '', chunks }) => {
    // Each block is the lines that differ between two that stay.
    const blocks = chunks.flatMap(({ changes }) =>
      changes
        .map(({ content }) => content)
        .join('\n')
        .split(/^ .*\n?/m),
    );
    const side = (sign: string, text: string) =>
      text.split('\n').flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
    const runs = (sign: string) => blocks.flatMap((block) => runsOf(side(sign, block)));
    const context = chunks.flatMap(({ changes }) => changes.flatMap(({ content }) => side(' ', content)));
    const [added, removed] = [runs('+'), runs('-')];
    const [put, took] = [without(added, removed), without(removed, added)];
    return { path, put, took, replaced: blocks.flatMap((block) => side('-', block)), context };
  });
  return read.map((file) => {
    // What it only brought over from another file is no part of the fix.
    const brought = read.flatMap((it) => (it !== file && it.took.length > it.put.length ? it.took : []));
    return { ...file, fix, put: new Set(without(file.put, brought)), took: new Set(file.took) };
  });
}
