import { execFile } from 'node:child_process';
import { relative } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { readCases } from '../../bench/cases/read.js';
import { root } from './cli.js';

/** Declares one test for each case in a folder. All are reviewed in one process, by the built product. */
export function testCases(folder: string) {
  let results: any[];
  beforeAll(async () => {
    const { stdout } = await promisify(execFile)('node', [`${root}bench/score.js`, root + folder, '--json']);
    results = JSON.parse(stdout).cases;
  }, 600_000);

  test.each(readCases([root + folder]).map(({ path }) => [relative(root + folder, path), path]))('%s', (_, path) => {
    const { missed, falseAlarms } = results.find((result) => result.path === path);
    expect({ missed, falseAlarms }).toEqual({ missed: [], falseAlarms: [] });
  });
}
