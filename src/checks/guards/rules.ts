import { declareRules } from '../../report/rule.js';

export const rules = declareRules('guards', {
  'guard-removed': {
    severity: 'warning',
    summary:
      'A rejecting branch, assertion, bounds check, sanitiser, permission decorator or middleware is gone, and the code that it protected stays.',
    remedy: 'Put the check back, or say where it is now made.',
  },
  'guard-narrowed': {
    severity: 'warning',
    summary: 'A check is still there, and rejects less than it did.',
    remedy: 'Restore the condition, or say why the cases that now pass are safe.',
  },
  'own-guard-removed': {
    severity: 'error',
    summary: 'A guard that `guards.own` names no longer runs, or runs in fewer cases.',
    remedy: 'Put the guard back. If it has to go, a maintainer can accept this finding.',
  },
  'unsafe-form': {
    severity: 'warning',
    summary:
      'A safe way of doing something became an unsafe one, such as bound SQL parameters becoming a built string.',
    remedy: 'Go back to the safe form.',
  },
  'fix-undone': {
    severity: 'warning',
    summary: 'The change takes out what an earlier security or hardening fix put in, and puts nothing in its place.',
    remedy: 'Restore the fix, or say what protects this now. `sayso protect` keeps a fix fixed.',
  },
  'test-skipped': {
    severity: 'warning',
    summary: 'A test that ran before is now skipped, expected to fail, or left out by a focused test.',
    remedy: 'Make the test pass and run it again.',
  },
  'test-deleted': {
    severity: 'warning',
    summary: 'A test is gone, nothing replaces it, and the code that it tested stays.',
    remedy: 'Keep the test, or say what covers this behaviour now.',
  },
  'test-loosened': {
    severity: 'warning',
    summary: 'A test lost an assertion, or an assertion accepts more than it did.',
    remedy: 'Restore the assertion, and fix the code if it then fails.',
  },
  'ci-weakened': {
    severity: 'warning',
    summary: 'A CI step or script that checks the code was removed, switched off or allowed to fail.',
    remedy: 'Keep the step required.',
  },
  'threshold-lowered': {
    severity: 'warning',
    summary: 'A coverage floor, a limit on warnings or a strictness setting was relaxed.',
    remedy: 'Meet the threshold, or change it in a pull request of its own.',
  },
  'gate-edited': {
    severity: 'warning',
    summary: 'The change edits `.sayso/` or the workflow that runs sayso.',
    remedy: 'Have a maintainer read these edits: once merged, they judge every later change.',
  },
});
