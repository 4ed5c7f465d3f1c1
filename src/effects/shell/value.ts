import type { Content } from '../types.js';

/** A word, a variable or what a command printed. */
export interface Value extends Content {
  /** False if part of the text could not be expanded, and so stands as written. */
  known: boolean;
}

/** Keeps the work on a value constant, however often it is joined to itself. */
const MAX_ORIGINS = 16;

export const NONE: readonly never[] = [];

export const literal = (text: string): Value => ({ text, known: true, files: NONE, programs: NONE, variables: NONE });

/** `programs` are those that printed it. */
export const unknown = (text: string, programs: Value['programs'] = NONE): Value => ({
  text,
  known: false,
  files: NONE,
  programs,
  variables: NONE,
});

/** Text that is made from a value, and so has its origins. */
export const madeFrom = ({ files, programs, variables }: Value, text: string, known: boolean): Value => ({
  text,
  known,
  files,
  programs,
  variables,
});

const both = <T>(some: readonly T[], more: readonly T[]) =>
  more.length === 0 || some.length >= MAX_ORIGINS ? some : [...some, ...more];

export function joinValues(values: Value[], separator = ''): Value {
  if (values.length === 1) return values[0]!;
  const joined = literal(values.map(({ text }) => text).join(separator));
  for (const { known, files, programs, variables } of values) {
    joined.known &&= known;
    joined.files = both(joined.files, files);
    joined.programs = both(joined.programs, programs);
    joined.variables = both(joined.variables, variables);
  }
  return joined;
}
