import type { Content } from '../types.js';

/** A word, a variable or what a command printed. */
export interface Value extends Content {
  /** False if part of the text could not be expanded, and so stands as written. */
  known: boolean;
}

/** Keeps the work on a value constant, however often it is joined to itself. */
const MAX_ORIGINS = 16;

export const literal = (text: string): Value => ({ text, known: true, files: [], programs: [], variables: [] });

export const unknown = (text: string): Value => ({ text, known: false, files: [], programs: [], variables: [] });

/** Text that is made from a value, and so has its origins. */
export const madeFrom = ({ files, programs, variables }: Value, text: string, known: boolean): Value => ({
  text,
  known,
  files,
  programs,
  variables,
});

export function joinValues(values: Value[], separator = ''): Value {
  if (values.length === 1) return values[0]!;
  const joined = literal(values.map(({ text }) => text).join(separator));
  for (const { known, files, programs, variables } of values) {
    joined.known &&= known;
    if (joined.files.length < MAX_ORIGINS) joined.files.push(...files);
    if (joined.programs.length < MAX_ORIGINS) joined.programs.push(...programs);
    if (joined.variables.length < MAX_ORIGINS) joined.variables.push(...variables);
  }
  return joined;
}
