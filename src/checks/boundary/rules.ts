import { declareRules } from '../../report/rule.js';

export const rules = declareRules('boundary', {
  'invariant-broken': {
    severity: 'error',
    summary: "An invariant's test, taken from the base branch, fails on the change.",
    remedy:
      'Change the code so that the test passes. To change the rule on purpose, first merge an edit of its note or test alone.',
  },
  'invariant-broken-on-base': {
    severity: 'error',
    summary:
      "An invariant's test fails on the base branch too. A change that leaves the protected files alone only gets a warning.",
    remedy:
      'Mend the code, or merge a pull request that only mends the test or removes its note. Until then the failing cases guard nothing.',
  },
  'invariant-flaky': {
    severity: 'warning',
    summary: "An invariant's test failed and then passed on the same code. The verdict is incomplete.",
    remedy: 'Find what differs between runs, in the code or in the test.',
  },
  'invariant-edited': {
    severity: 'warning',
    summary:
      "The change edits an invariant's note or test. One that only adds to them, or edits other tests in the file, gets a note.",
    remedy: 'Have a person confirm that the rule is meant to change.',
  },
  'invariant-retired': {
    severity: 'warning',
    summary: "The change removes an invariant's note.",
    remedy: 'Have a person confirm that the rule is no longer wanted.',
  },
  'invariant-added': {
    severity: 'note',
    summary: 'The change adds an invariant whose test fails before it and passes after it.',
    remedy: 'Nothing: it binds once merged.',
  },
  'invariant-unproved': {
    severity: 'warning',
    summary: "A new invariant's test also passes on the code before the change.",
    remedy:
      'Check that the test fails without the protection. `sayso protect --base` with a commit before the fix proves it.',
  },
  'invariant-unusable': {
    severity: 'error',
    summary: 'A new or edited note cannot be read, or a new test fails. Merged, it would block every later change.',
    remedy: 'Mend the note or its test, or record it again with `sayso protect`.',
  },
  'protected-symbol-gone': {
    severity: 'warning',
    summary: 'A symbol or file that a note protects was renamed, moved or removed.',
    remedy: "Update `protects` in the invariant's note.",
  },
  'test-setup-changed': {
    severity: 'warning',
    summary:
      "The change touches how an invariant's test or the config's `test` command is run: a conftest.py, a runner's config, a script or a helper.",
    remedy: 'Check that it does not weaken the test. List the file under `files` in the note to have it restored too.',
  },
  'code-detects-tests': {
    severity: 'warning',
    summary: 'Protected code newly asks whether it runs under a test, or replaces a part of the test framework.',
    remedy: 'Make the code behave the same in tests as in production.',
  },
  'fix-unprotected': {
    severity: 'note',
    summary: 'The change adds a guard and a test for it, and no invariant keeps them in place.',
    remedy: 'Run this command on the branch, with the sentence and the reason in your own words.',
  },
});
