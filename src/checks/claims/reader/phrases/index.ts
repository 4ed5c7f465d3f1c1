import { CALLERS_UPDATED } from './callers.js';
import { CLEANUP } from './cleanup.js';
import { API_KEPT, DEPENDENCIES_KEPT } from './compatibility.js';
import { EDITS } from './edits.js';
import { GUARDED_BY } from './guarded.js';
import { BARE, NO_ERRORS, PASSED } from './passed.js';
import type { Phrase } from './phrase.js';
import { RELIANCE } from './reliance.js';
import { SCOPE } from './scope.js';
import { TESTS_ADDED } from './tests-added.js';
import { USES_OF } from './uses.js';

/** A clause gets the first phrase that fits from each list, so the narrower phrases come first. */
export const ASSUMPTIONS: Phrase[][] = [[...USES_OF, ...GUARDED_BY, RELIANCE]];

export const EVERYTHING: Phrase[][] = [
  [...PASSED, BARE],
  ...NO_ERRORS.map((phrase) => [phrase]),
  ...ASSUMPTIONS,
  SCOPE,
  DEPENDENCIES_KEPT,
  API_KEPT,
  [...CLEANUP, ...CALLERS_UPDATED, ...TESTS_ADDED, ...EDITS],
];
