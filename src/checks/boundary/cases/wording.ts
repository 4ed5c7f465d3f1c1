import { mask } from '../../../report/secrets.js';
import type { TestCase } from './types.js';

const MAX_LISTED_FAILURES = 20;

/** Masked before it is cut, since half a secret is not recognised. */
const firstLine = (text = '') =>
  mask(text.trim().slice(0, 1000))
    .split(/[\r\n]/)[0]!
    .slice(0, 200)
    .replaceAll('`', "'");

export const named = ({ name }: Pick<TestCase, 'name'>): string => `\`${firstLine(name)}\``;
export const because = (message?: string): string => (firstLine(message) ? `: \`${firstLine(message)}\`` : '');

export const isFault = ({ outcome }: TestCase): boolean => outcome === 'failed' || outcome === 'unrun';

/** For an independent run's output, where they stand just above the last line. */
export function failureLines(cases: TestCase[]): string[] {
  const lines = cases
    .filter(isFault)
    .slice(0, MAX_LISTED_FAILURES)
    .map(({ name, message }) => [`FAILED ${firstLine(name)}`, firstLine(message)].filter(Boolean).join(' - '));
  return [...new Set(lines)];
}
