/** What the deciders ask of the diff. */

import { blankComments } from '../../../change/code.js';
import type { Change, ChangedFile, Codebase, CodeSymbol } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';
import { isIdentifier, lastName, mentions } from '../names.js';
import { citeLine, type Side } from './verdicts.js';

/** Whether a line holds a name as a whole word, or any other text as it was written. */
export const holds = (line: string, written: string): boolean =>
  isIdentifier(written) ? mentions(line, lastName(written).replace(/[?!]$/, '')) : line.includes(written);

export function changedLines(
  files: ChangedFile[],
  side: 'added' | 'removed',
  test: (text: string) => boolean,
): Evidence[] {
  return files.flatMap(({ path, oldPath, hunks }) =>
    hunks
      .flatMap((hunk) => hunk[side])
      .filter(({ text }) => test(text))
      .map((line) => (side === 'added' ? citeLine('code', path, line) : citeLine('base', oldPath, line))),
  );
}

export const linesWith = (written: string, files: ChangedFile[], side: 'added' | 'removed'): Evidence[] =>
  changedLines(files, side, (text) => holds(text, written));

export const isComment = (line: string): boolean => /^\s*(\/\/|#\s|\/?\*\s)/.test(line);

/** Whether anything like the name was written, in any case or style: `--dry-run` may be `dryRun` in the code. */
export function traceOf(written: string, { files }: Change, inCode = false): boolean {
  const squeezed = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, '');
  const wanted = squeezed(isIdentifier(written) ? lastName(written) : written);
  const like = (text: string) => squeezed(text).includes(wanted);
  return (
    files.some(({ path }) => like(path)) ||
    changedLines(files, 'added', (text) => like(text) && !(inCode && isComment(text))).length > 0
  );
}

/** A file's lines with the comments blanked, where its language is known. */
export async function codeLines(codebase: Codebase, path: string): Promise<string[]> {
  const code = (await codebase.withSyntax(path, blankComments)) ?? (await codebase.tree.read(path));
  return code?.split('\n') ?? [];
}

/** The lines of code in a file or symbol that pass a test. */
export async function linesIn(
  { base, head }: Change,
  side: Side,
  place: string | CodeSymbol,
  test: (code: string) => boolean,
): Promise<Evidence[]> {
  const codebase = side === 'code' ? head : base;
  const { file, startLine = 1, endLine = Infinity } = typeof place === 'string' ? { file: place } : place;
  const [code, text] = await Promise.all([codeLines(codebase, file), codebase.tree.read(file)]);
  const written = text?.split('\n') ?? [];
  return code
    .slice(startLine - 1, endLine)
    .flatMap((line, index) =>
      test(line) ? citeLine(side, file, { line: startLine + index, text: written[startLine + index - 1] ?? '' }) : [],
    );
}

export const isImport = ({ kind, text }: CodeSymbol): boolean =>
  kind === 'hunk' && /^\s*(import|from|use|using|require|#include|"[\w./-]+"$)/.test(text);
