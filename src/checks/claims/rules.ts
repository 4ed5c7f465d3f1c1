import { declareRules } from '../../report/rule.js';
import { rules as modelRules } from './model/rules.js';

const ownRules = declareRules('claims', {
  'tests-failed': {
    severity: 'error',
    summary: 'Tests, lint, types or the build are said to pass, and the last run failed or could not start.',
    remedy: 'Fix the failure and run it again, or say in the description that it fails.',
  },
  'tests-not-run': {
    severity: 'error',
    summary: 'Tests, lint, types or the build are said to pass, and the whole log of the change holds no such run.',
    remedy: 'Run it, or say in the description that it was not run.',
  },
  'tests-count-wrong': {
    severity: 'warning',
    summary: 'The run passed with another number of tests than the one stated, or with none.',
    remedy: 'Correct the number, or run the tests that were left out.',
  },
  'tests-stale': {
    severity: 'warning',
    summary: 'Source was edited after the run that is said to pass.',
    remedy: 'Run it again on the final code.',
  },
  'change-not-made': {
    severity: 'warning',
    summary: 'Something is said to be added, removed, renamed or changed, and the diff shows otherwise.',
    remedy: 'Make the change, or correct the description.',
  },
  'check-not-added': {
    severity: 'error',
    summary: 'A check is said to be added to a function that does not have it.',
    remedy: 'Add the check, or correct the description.',
  },
  'tests-not-added': {
    severity: 'warning',
    summary: 'Tests are said to be added, and the diff adds none, or none for the code named.',
    remedy: 'Commit the tests, or correct the description.',
  },
  'caller-not-updated': {
    severity: 'error',
    summary: 'Every caller is said to be updated, and one still uses the old name or the old arguments.',
    remedy: 'Update the remaining callers.',
  },
  'scope-exceeded': {
    severity: 'error',
    summary: 'The change is said to touch only docs, only tests or only some files, and it changes other code.',
    remedy: 'Take the other changes out, or describe them.',
  },
  'dependency-added': {
    severity: 'warning',
    summary: 'The change is said to add no dependency, and a manifest gains one.',
    remedy: 'Drop the dependency, or name it in the description.',
  },
  'api-changed': {
    severity: 'error',
    summary: 'The public API is said to be unchanged, and an exported definition is gone or breaks its callers.',
    remedy: 'Keep the old form working, or describe the break.',
  },
  'cleanup-not-done': {
    severity: 'warning',
    summary: 'Debug output, dead code or something that the run opened is said to be gone, and is still there.',
    remedy: 'Remove what is left.',
  },
  'unguarded-path': {
    severity: 'error',
    summary: 'A check is said to run before some code, and one path reaches that code without it.',
    remedy: 'Run the check in the function itself, or on the path shown.',
  },
  'other-caller': {
    severity: 'error',
    summary: 'A function is said to have only certain callers, and it has another.',
    remedy: 'Check that the change is right for the other caller too.',
  },
  'still-used': {
    severity: 'error',
    summary: 'Something is said to be unused, and production code uses it.',
    remedy: 'Keep it, or update the code that uses it.',
  },
});

export const rules = { ...ownRules, ...modelRules };
