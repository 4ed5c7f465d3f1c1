import { readFileSync } from 'node:fs';
import { readJUnit } from '../../checks/boundary/cases/junit.js';
import { InputError, messageOf } from '../../errors.js';
import type { IndependentRun } from '../../report/schema.js';
import type { Job } from './job.js';

/** The test runs that earlier steps of this job recorded. */
export const junitRuns = ({ inputs }: Job): IndependentRun[] =>
  inputs.junit.map((path) => readJUnit(path, read(path)).run);

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new InputError(
      `${path} could not be read: ${messageOf(error)}.`,
      'Write it in an earlier step, or correct `junit`.',
    );
  }
}
