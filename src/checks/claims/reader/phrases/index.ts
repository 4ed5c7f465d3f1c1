import { pattern } from '../wording.js';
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

export interface CuedPhrase extends Phrase {
  cue: RegExp;
}

/** Compiling every pattern would cost more than the rest of a small review, so each waits for a word that it needs. */
const on = (cue: RegExp, phrases: Phrase[]): CuedPhrase[] => phrases.map((phrase) => ({ ...phrase, cue }));

/** A clause gets the first phrase that fits from each list, so the narrower phrases come first. */
export const ASSUMPTIONS: CuedPhrase[][] = [
  [
    ...on(
      /\b(call|use|invok|referenc|reach|import|consumer|using|depends|orphan|way|path|route|entry|unused|dead|unreferenced|usages)/,
      USES_OF,
    ),
    ...on(
      /\b(already|always|upstream|before|first|by the|need|redundant|unnecessary|safe|skip|every|all|each|both|behind|caller|protect|guard|enforc|cover|handles|duplicat|router|blueprint|controller|group|global|middleware|decorator|interceptor|annotation|up front|only ever|auth|valid|verif|sanit|escap|check|without|reaching)|-level/,
      GUARDED_BY,
    ),
    ...on(
      /\b(call|handler|route|controller|view|entry|middleware|upstream|earlier|level|by the|path|reaches|already|happens)/,
      [RELIANCE],
    ),
  ],
];

export const EVERYTHING: CuedPhrase[][] = [
  [
    ...on(
      /\b(pass|green|succe|clean|ok\b|happy|works|exit|error|failure|issue|warning|problem|offense|good|\d+\/\d|regress|fail|br[eo]a?k|tested|verified|validated)/,
      PASSED,
    ),
    ...on(/^/, [BARE]),
  ],
  ...on(/\b(buil[dt]|compil|type|lint|no )/, NO_ERRORS).map((phrase) => [phrase]),
  ...ASSUMPTIONS,
  on(
    /only|\b(just|pure|nothing|everything|no |limited|confined|restricted|scoped|isolated|contained|all (the )?changes|unmodified|untouched|unchanged|not (touch|modif|edit|chang|updat))/,
    SCOPE,
  ),
  on(/\b(dep|packages|libraries|crates|gems|none)/, DEPENDENCIES_KEPT),
  on(/\b(api|public|none|exported|external|signature|breaking|compatible)/, API_KEPT),
  [
    ...on(
      /\b(remov|delet|drop|rid|strip|took|taken|ripped|clean|clear|revert|tidied|stopped|killed|shut|terminated|revoked|closed|tor[en]|shredded|wiped|destroyed|gone|left|stray|remain|running)/,
      CLEANUP,
    ),
    ...on(/\b(call|us[ae]|refer|consumer|import|invocation)/, CALLERS_UPDATED),
    ...on(/\b(test|spec|case)/, TESTS_ADDED),
    ...on(pattern`§.*`, EDITS),
  ],
];
