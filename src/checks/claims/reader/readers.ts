import { CLEANUP } from './phrases/cleanup.js';
import { API_KEPT, DEPENDENCIES_KEPT } from './phrases/compatibility.js';
import { EDITS } from './phrases/edits.js';
import { BARE, NO_ERRORS, PASSED } from './phrases/passed.js';
import { SCOPE } from './phrases/scope.js';
import { TESTS_ADDED } from './phrases/tests-added.js';
import type { Reader } from './reader.js';
import { CALLERS_UPDATED } from './relations/callers.js';
import { GUARDED_BY } from './relations/guarded.js';
import { USES_OF } from './relations/uses.js';

/** A clause gets the first reader that fits from each list, so the narrower ones come first. */
export const ASSUMPTIONS: Reader[][] = [[USES_OF], [GUARDED_BY]];

export const EVERYTHING: Reader[][] = [
  [...PASSED, BARE],
  ...NO_ERRORS.map((phrase) => [phrase]),
  ...ASSUMPTIONS,
  SCOPE,
  DEPENDENCIES_KEPT,
  API_KEPT,
  [...CLEANUP, CALLERS_UPDATED, ...TESTS_ADDED, ...EDITS],
];
