import { execFile } from 'node:child_process';
import { relative } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { readCases } from '../../bench/cases/read.js';
import { root } from './cli.js';

export async function score(folder: string): Promise<any[]> {
  const { stdout } = await promisify(execFile)('node', [`${root}bench/score.js`, root + folder, '--json']);
  return JSON.parse(stdout).cases;
}

/** Declares one test for each case in a folder. All are reviewed in one process, by the built product. */
export function testCases(folder: string) {
  let results: any[];
  beforeAll(async () => {
    results = await score(folder);
  }, 900_000);

  test.each(readCases([root + folder]).map(({ path }) => [relative(root + folder, path), path]))('%s', (_, path) => {
    const { missed, falseAlarms } = results.find((result) => result.path === path);
    expect({ missed, falseAlarms }).toEqual({ missed: [], falseAlarms: [] });
  });
  return () => results;
}
