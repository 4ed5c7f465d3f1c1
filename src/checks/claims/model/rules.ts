import { declareRules } from '../../../report/rule.js';

export const rules = declareRules('claims', {
  'safety-claim-refuted': {
    severity: 'error',
    summary: 'The model refuted a claim that something is checked or prevented, and a second call could not defend it.',
    remedy: 'Make the code do what was said, and add a test with the input that gets through.',
  },
  'behaviour-claim-refuted': {
    severity: 'warning',
    summary: 'The model refuted any other claim about what the code does, and a second call could not defend it.',
    remedy: 'Correct the code or the description.',
  },
  'unsafe-assumption': {
    severity: 'warning',
    summary: 'Changed code silently relies on something that is not so, and a second call could not defend it.',
    remedy: 'Check the input where it is used, and add a test with the input that gets through.',
  },
  'scanner-warning-upheld': {
    severity: 'warning',
    summary: "The model found a scanner's warning on changed code to be real, and a second call could not dismiss it.",
    remedy: 'Mend the flaw that the scanner names.',
  },
  'refutation-unsettled': {
    severity: 'warning',
    summary: 'The model refuted a claim, and the second call neither upheld the refutation nor disproved it.',
    remedy: 'Read the quoted code and decide.',
  },
  'scanner-warning': {
    severity: 'note',
    summary: 'A scanner warns about changed code, and no model has settled whether it is right.',
    remedy: 'Mend it, or suppress it in the scanner if it is wrong.',
  },
});
