import { CLEANUP } from './phrases/cleanup.js';
import { EDITS } from './phrases/edits.js';
import { BARE, NO_ERRORS, PASSED } from './phrases/passed.js';
import { TESTS_ADDED } from './phrases/tests-added.js';
import type { Reader } from './reader.js';
import { CALLERS_UPDATED } from './relations/callers.js';
import { API_UNCHANGED, NO_BREAKING_CHANGES, NO_NEW_DEPENDENCIES } from './relations/compatibility.js';
import { GUARDED_BY } from './relations/guarded.js';
import { SCOPE } from './relations/scope.js';
import { USES_OF } from './relations/uses.js';

/** A clause gets the first reader that fits from each list, so the narrower ones come first. */
export const ASSUMPTIONS: Reader[][] = [[USES_OF], [GUARDED_BY]];

export const EVERYTHING: Reader[][] = [
  [...PASSED, BARE],
  ...NO_ERRORS.map((phrase) => [phrase]),
  ...ASSUMPTIONS,
  [SCOPE],
  [NO_NEW_DEPENDENCIES],
  [API_UNCHANGED, NO_BREAKING_CHANGES],
  [...CLEANUP, CALLERS_UPDATED, ...TESTS_ADDED, ...EDITS],
];
