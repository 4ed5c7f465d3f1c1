// The places where production code lost lines.
import type { ChangedFile } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';
import { editsOf } from '../read/edits.js';
import { isKept, type Kept, type Pair } from '../read/pairs.js';
import { isTemplate } from '../read/templates.js';
import { compact } from '../words.js';
import { textsOf } from './code.js';

export type Lines = { text: string; index: number }[];

export interface Suspect {
  path: string;
  oldPath: string;
  /** Absent in a template, which has no syntax tree. There an index is a line's number. */
  pair?: Kept;
  lost: Lines;
  gained: Lines;
  cite(index: number, source: 'code' | 'base'): Evidence;
}

/** A function that is removed whole is not among them: it shows where it was called, or else went with its feature. */
export function suspectsIn(pairs: Pair[], files: ChangedFile[]): Suspect[] {
  const inCode = pairs
    .filter(isKept)
    .filter(({ isTest }) => !isTest)
    .flatMap((pair) => {
      const { before, after } = pair;
      const cite: Suspect['cite'] = (index, source) => (source === 'code' ? after : before).cite(index, source);
      return editsOf(pair).map((edit): Suspect => ({ ...edit, path: after.path, oldPath: before.path, pair, cite }));
    });
  const inTemplates = files
    .filter((file) => isTemplate(file) && file.status !== 'removed')
    .flatMap(({ path, oldPath, hunks }) =>
      hunks.map(({ removed, added }): Suspect => {
        const [lost, gained] = [removed, added].map((lines) => lines.map(({ text, line }) => ({ text, index: line })));
        const cite: Suspect['cite'] = (line, source) => ({
          source,
          path: source === 'code' ? path : oldPath,
          line,
          quote: (source === 'code' ? added : removed).find((it) => it.line === line)!.text,
        });
        return { path, oldPath, lost: lost!, gained: gained!, cite };
      }),
    );
  const joined = (lines: Lines) => compact(textsOf(lines).join(''));
  return [...inCode, ...inTemplates].filter(
    ({ lost, gained }) => /\w/.test(joined(lost)) && joined(lost) !== joined(gained),
  );
}
