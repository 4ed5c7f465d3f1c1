export interface TestCase {
  name: string;
  /** `unrun` was reported but never reached its own checks: it could not load, its set-up failed or it was cut off. */
  outcome: 'passed' | 'failed' | 'skipped' | 'unrun';
  /** Why it did not pass, if the runner says. */
  message?: string;
  /** It passed only when the runner tried again. */
  retried?: boolean;
  /** Not a case that a runner named, but a sign that a plain script ended well. */
  witness?: boolean;
}
