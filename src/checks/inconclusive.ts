import type { IndependentRun } from '../report/schema.js';

/** A command that succeeds with no sign of a test shows as little as one that cannot start. */
export const isInconclusive = ({ outcome, passed }: IndependentRun): boolean =>
  outcome === 'unknown' || (outcome === 'passed' && passed === 0);

export const whyInconclusive = ({ name, output }: IndependentRun): string =>
  `The independent run \`${name}\` was inconclusive. ${output.trim().split('\n').at(-1)}`;
